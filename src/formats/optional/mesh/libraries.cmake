find_path(SCREE_TINYOBJ_HEADERS tiny_obj_loader.h REQUIRED)
target_include_directories(scree_formats SYSTEM PRIVATE ${SCREE_TINYOBJ_HEADERS})
scree_search(pkg_check_modules scree_mesh_codecs REQUIRED IMPORTED_TARGET GLOBAL stb libwebp draco)
target_link_libraries(scree_formats PRIVATE PkgConfig::scree_mesh_codecs nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
