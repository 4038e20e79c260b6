file(GLOB_RECURSE scene_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/builtin/*.toml
     ${CMAKE_CURRENT_LIST_DIR}/builtin/*.glsl)
set(scene_source ${PROJECT_BINARY_DIR}/generated/scene/built_in.cpp)
add_custom_command(
    OUTPUT ${scene_source}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${scene_files}" -DOUTPUT=${scene_source}
            -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
    DEPENDS ${scene_files} ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
    COMMENT "Embedding the built-in scenes"
    VERBATIM)
target_sources(scree PRIVATE ${scene_source})
