cmake_minimum_required(VERSION 3.22)
project(scree VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A GPU voxel engine: library, sandbox and command line")

option(SCREE_BUILD_APP "Build scree::app and, at the top level, the scree program" ON)
option(SCREE_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_HEAVY_FORMATS "Read DICOM, NRRD, TIFF, JPEG, BMP, zip and triangle meshes, which need large libraries" ON)
option(SCREE_WERROR "Treat compiler warnings as errors" OFF)
option(SCREE_BUILD_FUZZER "Build the libFuzzer program, which needs clang" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()

include(GNUInstallDirs)
include(cmake/modules.cmake)
include(cmake/shaders.cmake)

scree_search(find_package fmt REQUIRED)
scree_search(find_package PkgConfig REQUIRED)
scree_search(find_package Threads REQUIRED)
scree_search(find_package Vulkan REQUIRED)

add_library(scree STATIC)
add_library(scree::scree ALIAS scree)
scree_configure_target(scree)
set_target_properties(scree PROPERTIES UNITY_BUILD_MODE GROUP)
target_include_directories(scree PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE src)
target_link_libraries(scree PRIVATE fmt::fmt Threads::Threads Vulkan::Vulkan)

foreach(module core platform material formats gpu voxel sim worldgen mesh scan smooth sdf persist stream physics render engine scene)
    scree_add_module(${module})
endforeach()

include(src/c_api/module.cmake)
if(SCREE_BUILD_APP)
    include(src/app/module.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(bindings/python/package.cmake)
    # What ./run builds: all but the tests and examples.
    add_custom_target(scree_products)
    add_dependencies(scree_products scree_python)
    if(SCREE_BUILD_APP)
        include(apps/scree/program.cmake)
        add_dependencies(scree_products scree_program)
    endif()
    include(cmake/install.cmake)
endif()

if(SCREE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
