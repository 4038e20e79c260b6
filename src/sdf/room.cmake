scree_search(find_package glslang CONFIG REQUIRED)
target_link_libraries(scree PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
scree_embed_kernel_texts(scree sdf bake)
