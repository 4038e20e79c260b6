find_path(SCREE_TINYOBJ_HEADERS tiny_obj_loader.h REQUIRED)
target_include_directories(scree_formats SYSTEM PRIVATE ${SCREE_TINYOBJ_HEADERS})
scree_search(pkg_check_modules scree_mesh_codecs REQUIRED IMPORTED_TARGET GLOBAL stb libwebp draco)
# On Debian 13 one of these .pc files gives the relative path "include", which CMake refuses in an imported target.
# screeConfig.cmake repeats the search, so it gets the same repair.
set(scree_repair [[
get_target_property(scree_includes PkgConfig::scree_mesh_codecs INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER scree_includes INCLUDE REGEX "^(/|[A-Za-z]:)")
set_property(TARGET PkgConfig::scree_mesh_codecs PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${scree_includes})
unset(scree_includes)]])
cmake_language(EVAL CODE "${scree_repair}")
set_property(GLOBAL APPEND PROPERTY SCREE_SEARCHES "${scree_repair}")
target_link_libraries(scree_formats PRIVATE PkgConfig::scree_mesh_codecs nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
