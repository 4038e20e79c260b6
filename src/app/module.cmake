# scree::app, a library of its own so that a game with its own window needs neither GLFW nor Dear ImGui.
# cmake/install.cmake repeats these two searches, as optional ones.
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
# Its Vulkan backend calls the loader, and MinGW's linker needs that to come after it. CMake keeps a file
# behind another file, but not a target.
target_link_libraries(PkgConfig::IMGUI INTERFACE ${Vulkan_LIBRARY})
find_file(SCREE_FONT DejaVuSans.ttf DOC "The font that is built into scree::app" NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts $ENV{HOME}/Library/Fonts /Library/Fonts $ENV{WINDIR}/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
if(NOT EXISTS ${SCREE_FONT})
    message(FATAL_ERROR "The font DejaVu Sans was not found. Install it (on Debian, fonts-dejavu-core), or set SCREE_FONT to a "
                        "TrueType file.")
endif()
set(font_source ${PROJECT_BINARY_DIR}/generated/app/font.cpp)
add_custom_command(
    OUTPUT ${font_source}
    COMMAND ${CMAKE_COMMAND} -DFONT=${SCREE_FONT} -DOUTPUT=${font_source} -P ${CMAKE_CURRENT_LIST_DIR}/embed_font.cmake
    DEPENDS ${SCREE_FONT} ${CMAKE_CURRENT_LIST_DIR}/embed_font.cmake
    COMMENT "Embedding the font"
    VERBATIM)
set_source_files_properties(${font_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB app_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(scree_app STATIC ${app_sources} ${font_source})
add_library(scree::app ALIAS scree_app)
scree_configure_target(scree_app)
scree_embed_shaders(scree_app app ${CMAKE_CURRENT_LIST_DIR}/image_cover.vert ${CMAKE_CURRENT_LIST_DIR}/image_filter.frag)
target_include_directories(scree_app PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(scree_app PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(scree_app PUBLIC scree::scree PRIVATE PkgConfig::IMGUI glfw fmt::fmt Vulkan::Vulkan)
