scree_search(find_package assimp REQUIRED)
scree_search(pkg_check_modules scree_textures REQUIRED IMPORTED_TARGET GLOBAL stb libwebp)
target_link_libraries(scree_formats PRIVATE assimp::assimp PkgConfig::scree_textures nlohmann_json::nlohmann_json
                                            TinyGLTF::TinyGLTF)
