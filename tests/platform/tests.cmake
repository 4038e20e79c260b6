add_executable(platform_child platform/child/main.cpp)
scree_configure_target(platform_child)
target_include_directories(platform_child PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(platform_child PRIVATE scree::scree)

add_dependencies(test_platform platform_child)
target_compile_definitions(test_platform PRIVATE SCREE_CHILD="$<TARGET_FILE:platform_child>")
