# This folder also builds by itself, against an installed Scree.
cmake_minimum_required(VERSION 3.22)
project(scree_examples LANGUAGES C CXX)
if(NOT TARGET scree::scree)
    find_package(scree REQUIRED)
endif()

function(add_example name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE scree::scree)
    if(COMMAND scree_configure_target)
        scree_configure_target(${name})
    endif()
endfunction()

add_example(first_program first_program.cpp)
add_example(custom_land custom_land.cpp)
add_example(scan_to_mesh scan_to_mesh.cpp)

add_executable(first_program_c first_program.c)
target_link_libraries(first_program_c PRIVATE scree::c)
set_target_properties(first_program_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
if(COMMAND scree_configure_target)
    if(NOT MSVC)
        target_compile_options(first_program_c PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${SCREE_WERROR}>:-Werror>)
    endif()
    # The flags for C++ bring the sanitizers' libraries, in a build that has them.
    set_target_properties(first_program_c PROPERTIES LINKER_LANGUAGE CXX)
endif()

find_package(PkgConfig)
pkg_check_modules(ENET IMPORTED_TARGET libenet)
if(ENET_FOUND)
    add_example(lockstep lockstep.cpp)
    target_link_libraries(lockstep PRIVATE PkgConfig::ENET)
endif()

if(TARGET scree::app)
    add_example(siege siege/main.cpp)
    target_link_libraries(siege PRIVATE scree::app)

    add_example(maze maze.cpp)
    target_link_libraries(maze PRIVATE scree::app)

    add_example(own_vulkan own_vulkan/main.cpp own_vulkan/stage.cpp)
    target_link_libraries(own_vulkan PRIVATE glfw Vulkan::Vulkan)
    target_include_directories(own_vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    foreach(shader game.vert game.frag)
        set(source ${CMAKE_CURRENT_SOURCE_DIR}/own_vulkan/${shader})
        add_custom_command(OUTPUT ${shader}.inc DEPENDS ${source} VERBATIM
                           COMMAND Vulkan::glslc --target-env=vulkan1.2 -mfmt=c ${source} -o ${shader}.inc)
        target_sources(own_vulkan PRIVATE ${shader}.inc)
    endforeach()
endif()
