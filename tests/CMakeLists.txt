find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(scree_test_support STATIC ${support_sources})
scree_configure_target(scree_test_support)
target_include_directories(scree_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scree_test_support PUBLIC scree::scree fmt::fmt GTest::gmock GTest::gtest)
target_compile_definitions(scree_test_support PRIVATE SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PUBLIC SCREE_READS_MESHES=$<BOOL:${SCREE_HEAVY_FORMATS}>)

# Each folder with *_test.cpp files becomes the program test_FOLDER. A folder that needs more says so in
# its own tests.cmake.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(NOT TARGET scree::app)
    list(REMOVE_ITEM folders app)
endif()
if(WIN32)
    # These drive programs through a POSIX shell and X11. On Windows, scripts/check_windows.sh drives the program instead.
    list(REMOVE_ITEM folders app cli examples)
endif()
foreach(folder ${folders})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(faults|child)/")
    file(GLOB extras CONFIGURE_DEPENDS ${folder}/tests.cmake)
    add_executable(test_${folder} ${sources})
    scree_configure_target(test_${folder})
    # Tests spend their time in the library and on the device, so they are built for quick compiling.
    target_compile_options(test_${folder} PRIVATE ${SCREE_UNOPTIMIZED})
    target_link_libraries(test_${folder} PRIVATE scree_test_support GTest::gtest_main)
    if(extras)
        include(${extras})
    endif()
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600 LABELS ${folder})
endforeach()

# Python cannot load a library that was built with the sanitizers.
if(TARGET scree_python AND NOT SCREE_BUILD_FUZZER)
    include(python/tests.cmake)
endif()

if(TARGET scree::app)
    include(shaders/program.cmake)
endif()

# Without the option it is not built, but the linter still finds its flags.
add_executable(fuzzer fuzz/fuzzer.cpp ${PROJECT_SOURCE_DIR}/apps/scree/option_values.cpp
                      ${PROJECT_SOURCE_DIR}/apps/scree/commands/map_layers.cpp)
scree_configure_target(fuzzer)
set_target_properties(fuzzer PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SCREE_BUILD_FUZZER}>> UNITY_BUILD OFF)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps/scree)
target_link_libraries(fuzzer PRIVATE scree::scree fmt::fmt -fsanitize=fuzzer)

if(MINGW)
    # Its unit has more sections than an ordinary object file of Windows holds.
    target_compile_options(test_engine PRIVATE -Wa,-mbig-obj)
endif()
