scree_search(find_package nlohmann_json REQUIRED)
scree_search(find_package PNG REQUIRED)
scree_search(find_package SQLite3 REQUIRED)
scree_search(pkg_check_modules scree_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
target_link_libraries(scree PRIVATE nlohmann_json::nlohmann_json PNG::PNG SQLite::SQLite3 PkgConfig::scree_zstd)

find_library(SCREE_TINYEXR tinyexr REQUIRED)
target_link_libraries(scree PRIVATE ${SCREE_TINYEXR})

scree_search(find_package TinyGLTF REQUIRED)
target_link_libraries(scree PRIVATE TinyGLTF::TinyGLTF)

scree_search(find_package tomlplusplus REQUIRED)
target_link_libraries(scree PRIVATE tomlplusplus::tomlplusplus)

foreach(table materials grass)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/toml/${table}.toml)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/toml/${table}.toml ${table}_text)
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/formats/tables.cpp @ONLY CONTENT [[
#include "formats/toml/grass_reader.h"
#include "formats/toml/material_reader.h"
const std::string_view scree::io::kBuiltInMaterials = R"toml(@materials_text@)toml";
const std::string_view scree::io::kBuiltInGrass = R"toml(@grass_text@)toml";
]])
target_sources(scree PRIVATE ${PROJECT_BINARY_DIR}/generated/formats/tables.cpp)

scree_search(pkg_check_modules scree_deflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
scree_search(find_package ZLIB REQUIRED)
target_link_libraries(scree PRIVATE PkgConfig::scree_deflate ZLIB::ZLIB)
# Its loops over all samples are vectorized only at this level.
if(NOT MSVC)
    set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/scan/samples.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()

# The formats that need large libraries: the sources in optional/, whose libraries their libraries.cmake link to scree_formats.
# With the option off, those in stubs/ define the same functions, which then fail with a clear message.
if(SCREE_HEAVY_FORMATS)
    set(formats_folder ${CMAKE_CURRENT_LIST_DIR}/optional)
else()
    set(formats_folder ${CMAKE_CURRENT_LIST_DIR}/stubs)
endif()
file(GLOB_RECURSE formats_sources CONFIGURE_DEPENDS ${formats_folder}/*.cpp)
file(GLOB_RECURSE formats_extras CONFIGURE_DEPENDS ${formats_folder}/*.cmake)
add_library(scree_formats OBJECT ${formats_sources})
scree_configure_target(scree_formats)
target_include_directories(scree_formats PRIVATE include src)
target_link_libraries(scree_formats PRIVATE fmt::fmt)
foreach(extra ${formats_extras})
    include(${extra})
endforeach()
target_link_libraries(scree PRIVATE scree_formats)
