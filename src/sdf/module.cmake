scree_search(find_package glslang CONFIG REQUIRED)
target_link_libraries(scree PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
scree_embed_kernel_texts(scree sdf bake)
# glslang is built without the type information that this sanitizer needs.
if(NOT MSVC)
    set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/glsl_compiler.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
