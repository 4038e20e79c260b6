target_link_libraries(test_mesh PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF ${SCREE_MESHOPTIMIZER_LIBRARY})
if(SCREE_HEAVY_FORMATS)
    target_link_libraries(test_mesh PRIVATE PkgConfig::scree_mesh_codecs)
endif()
