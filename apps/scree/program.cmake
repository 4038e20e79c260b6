find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(program_folder ${CMAKE_CURRENT_LIST_DIR})
set(version_source ${PROJECT_BINARY_DIR}/generated/program/version.cpp)

# Runs at every build, and touches the source only when the commit has changed.
add_custom_target(scree_version
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${version_source} -P ${program_folder}/version.cmake
    BYPRODUCTS ${version_source}
    COMMENT "Noting the commit"
    VERBATIM)

file(GLOB command_sources CONFIGURE_DEPENDS ${program_folder}/*.cpp ${program_folder}/commands/*.cpp)
file(GLOB_RECURSE sandbox_sources CONFIGURE_DEPENDS ${program_folder}/sandbox/*.cpp)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS ${program_folder}/viewer/*.cpp)
file(GLOB bench_sources CONFIGURE_DEPENDS ${program_folder}/bench/*.cpp)
set_source_files_properties(${command_sources} PROPERTIES UNITY_GROUP commands)
set_source_files_properties(${sandbox_sources} PROPERTIES UNITY_GROUP sandbox)
set_source_files_properties(${viewer_sources} PROPERTIES UNITY_GROUP viewer)

# The start screen's pictures, which scripts/thumbnails.sh renders.
file(GLOB thumbnails CONFIGURE_DEPENDS ${program_folder}/sandbox/thumbnails/*.bmp)
set(thumbnail_source ${PROJECT_BINARY_DIR}/generated/program/thumbnails.cpp)
add_custom_command(
    OUTPUT ${thumbnail_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${program_folder}/sandbox/thumbnails -DOUTPUT=${thumbnail_source}
            -P ${program_folder}/embed_thumbnails.cmake
    DEPENDS ${thumbnails} ${program_folder}/embed_thumbnails.cmake
    COMMENT "Embedding the thumbnails"
    VERBATIM)

add_executable(scree_program ${command_sources} ${sandbox_sources} ${viewer_sources} ${version_source}
                             ${thumbnail_source})
scree_choose_system_source(${program_folder}/system_posix.cpp ${program_folder}/system_windows.cpp)
add_dependencies(scree_program scree_version)
scree_configure_target(scree_program)
set_target_properties(scree_program PROPERTIES OUTPUT_NAME scree RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      UNITY_BUILD_MODE GROUP)
target_include_directories(scree_program PRIVATE ${program_folder})
target_include_directories(scree_program SYSTEM PRIVATE ${SCREE_FAST_FLOAT_HEADERS})
target_link_libraries(scree_program PRIVATE scree::scree fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)
if(TARGET scree::app)
    target_link_libraries(scree_program PRIVATE scree::app)
endif()

# The benchmarks alone may use the library's private headers.
add_library(scree_bench OBJECT ${bench_sources})
scree_configure_target(scree_bench)
target_include_directories(scree_bench PRIVATE ${program_folder} ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(scree_bench PRIVATE scree::scree fmt::fmt)
target_link_libraries(scree_program PRIVATE scree_bench)

# These two hold the slow headers and run for microseconds, so they are built for quick compiling.
set_source_files_properties(${program_folder}/command_line.cpp ${program_folder}/report.cpp
                            PROPERTIES COMPILE_OPTIONS ${SCREE_UNOPTIMIZED})
