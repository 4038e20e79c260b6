# Builds the Godot add-on against a Scree that is already built. `cmake --install BUILD --prefix PROJECT` puts it into
# a Godot project, and with `--component demo` adds the demo's files.
cmake_minimum_required(VERSION 3.22)
project(scree_godot LANGUAGES CXX)

option(SCREE_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Only the C library is needed, so this does without find_package(scree), which looks for all that the static libraries
# link. CMAKE_PREFIX_PATH wins over this checkout's own build.
cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
find_path(SCREE_C_INCLUDE_DIR scree/scree_c.h HINTS ${checkout}/include REQUIRED)
find_library(SCREE_C_LIBRARY scree_c HINTS ${checkout}/build REQUIRED)
find_program(GODOT NAMES godot4 godot REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/gdextension_interface.h
                   COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface
                   WORKING_DIRECTORY ${generated} DEPENDS ${GODOT} VERBATIM)

add_library(scree_godot MODULE src/collider_tiles.cpp src/native_class.cpp src/native_world.cpp src/open_sides.cpp
                               src/variant.cpp ${generated}/gdextension_interface.h)
set_target_properties(scree_godot PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                      CXX_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS ON INSTALL_RPATH $ORIGIN)
target_include_directories(scree_godot SYSTEM PRIVATE ${generated} ${SCREE_C_INCLUDE_DIR})
target_link_libraries(scree_godot PRIVATE ${SCREE_C_LIBRARY})
target_compile_options(scree_godot PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${SCREE_WERROR}>:-Werror>)

install(DIRECTORY addons DESTINATION .)
install(FILES ${checkout}/LICENSE ${checkout}/NOTICE DESTINATION addons/scree)
install(TARGETS scree_godot DESTINATION addons/scree/bin)
file(REAL_PATH ${SCREE_C_LIBRARY} library_file)
install(FILES ${library_file} DESTINATION addons/scree/bin RENAME libscree_c.so)
install(DIRECTORY demo/ DESTINATION . COMPONENT demo EXCLUDE_FROM_ALL)
