find_package(X11 REQUIRED)
set(sandbox_folder ${PROJECT_SOURCE_DIR}/apps/scree/sandbox)
target_sources(test_app PRIVATE ${sandbox_folder}/tools/brush.cpp ${sandbox_folder}/tools/stroke.cpp
                                ${sandbox_folder}/tools/geometry.cpp ${sandbox_folder}/camera_controller.cpp
                                ${sandbox_folder}/ui/without_options.cpp)
target_include_directories(test_app PRIVATE ${PROJECT_SOURCE_DIR}/apps/scree)
target_link_libraries(test_app PRIVATE scree::app X11::X11)
target_compile_definitions(test_app PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree_program>" SCREE_FONT="${SCREE_FONT}")
add_dependencies(test_app scree_program)
