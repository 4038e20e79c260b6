# scree::app, a library of its own so that a game with its own window needs neither GLFW nor Dear ImGui.
# cmake/install.cmake repeats these two searches, as optional ones.
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
set(SCREE_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf CACHE FILEPATH "The default font of scree::app")

file(GLOB app_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(scree_app STATIC ${app_sources})
add_library(scree::app ALIAS scree_app)
scree_configure_target(scree_app)
target_include_directories(scree_app PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(scree_app PRIVATE GLFW_INCLUDE_NONE SCREE_FONT="${SCREE_FONT}")
target_link_libraries(scree_app PUBLIC scree::scree PRIVATE PkgConfig::IMGUI glfw fmt::fmt Vulkan::Vulkan)
