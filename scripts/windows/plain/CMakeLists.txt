# Builds the Debian source package PACKAGE, which is unpacked in SOURCE, as a static library. It installs under the names
# that Debian's own -dev package has, so that Scree's build finds it in the same way.
cmake_minimum_required(VERSION 3.22)
project(plain LANGUAGES C CXX)
include_directories(SYSTEM ${CMAKE_INSTALL_PREFIX}/include)
include_directories(${SOURCE})

# library(NAME SOURCES glob... HEADERS glob... [INTO folder of include/] [PC name of the pkg-config file])
# The globs are relative to SOURCE.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "INTO;PC" "SOURCES;HEADERS")
    foreach(kind SOURCES HEADERS)
        list(TRANSFORM arg_${kind} PREPEND ${SOURCE}/ REGEX "^[^/]")
        file(GLOB arg_${kind} ${arg_${kind}})
    endforeach()
    add_library(${name} STATIC ${arg_SOURCES})
    install(TARGETS ${name})
    install(FILES ${arg_HEADERS} DESTINATION include/${arg_INTO})
    if(arg_PC)
        file(CONFIGURE OUTPUT ${arg_PC}.pc CONTENT "Name: ${name}\nDescription: ${name}\nVersion: 0\n\
Cflags: -I\"${CMAKE_INSTALL_PREFIX}/include/${arg_INTO}\"\nLibs: -L\"${CMAKE_INSTALL_PREFIX}/lib\" -l${name}\n")
        install(FILES ${PROJECT_BINARY_DIR}/${arg_PC}.pc DESTINATION lib/pkgconfig)
    endif()
endfunction()

if(PACKAGE STREQUAL libzstd)
    library(zstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd*.h PC libzstd)
    target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)

elseif(PACKAGE STREQUAL libdeflate)
    library(deflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h PC libdeflate)

elseif(PACKAGE STREQUAL libwebp)
    # The linker takes only the decoder's part of dsp/ and utils/.
    library(webp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c HEADERS src/webp/*.h INTO webp PC libwebp)

elseif(PACKAGE STREQUAL sqlite3)
    # The single source file is made by programs that run on this machine.
    if(NOT EXISTS ${PROJECT_BINARY_DIR}/sqlite3.c)
        execute_process(COMMAND make -f ${SOURCE}/Makefile.linux-gcc TOP=${SOURCE} BCC=cc sqlite3.c
                        WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    library(sqlite3 SOURCES ${PROJECT_BINARY_DIR}/sqlite3.c HEADERS ${PROJECT_BINARY_DIR}/sqlite3.h)
    # As in Debian, unused space in a file is zeroed, so that a save has the same bytes as on Linux.
    target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION SQLITE_SECURE_DELETE SQLITE_USE_URI)
    target_compile_options(sqlite3 PRIVATE -O1)

elseif(PACKAGE STREQUAL libstb)
    library(stb SOURCES stb_image.h stb_image_write.h HEADERS stb_image*.h stb_easy_font.h INTO stb PC stb)
    set_source_files_properties(${SOURCE}/stb_image.h PROPERTIES LANGUAGE C COMPILE_DEFINITIONS STB_IMAGE_IMPLEMENTATION)
    set_source_files_properties(${SOURCE}/stb_image_write.h
                                PROPERTIES LANGUAGE C COMPILE_DEFINITIONS STB_IMAGE_WRITE_IMPLEMENTATION)

elseif(PACKAGE STREQUAL imgui)
    library(imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/*.cpp
                          backends/imgui_impl_vulkan.cpp HEADERS *.h misc/cpp/*.h INTO imgui PC imgui)
    install(FILES ${SOURCE}/backends/imgui_impl_vulkan.h DESTINATION include/imgui/backends)

elseif(PACKAGE STREQUAL tinyexr)
    library(tinyexr SOURCES tinyexr.cc HEADERS tinyexr.h)

elseif(PACKAGE STREQUAL tinygltf)
    library(tinygltf SOURCES tiny_gltf.cpp HEADERS tiny_gltf.h)
    target_include_directories(tinygltf PRIVATE ${CMAKE_INSTALL_PREFIX}/include/stb)
    target_compile_options(tinygltf PRIVATE -O1)
    target_link_libraries(tinygltf INTERFACE ${CMAKE_INSTALL_PREFIX}/lib/libstb.a)
    set_target_properties(tinygltf PROPERTIES EXPORT_NAME TinyGLTF)
    install(TARGETS tinygltf EXPORT TinyGLTFConfig)
    install(EXPORT TinyGLTFConfig NAMESPACE TinyGLTF:: DESTINATION lib/cmake/TinyGLTF)

elseif(PACKAGE STREQUAL teem)
    # Its sources include one another's headers as <teem/NAME.h>.
    file(GLOB headers ${SOURCE}/src/air/*.h ${SOURCE}/src/biff/*.h ${SOURCE}/src/hest/*.h ${SOURCE}/src/nrrd/*.h)
    file(COPY ${headers} DESTINATION teem)
    # Its own build writes this header, whose one setting does not apply to Windows.
    file(CONFIGURE OUTPUT teem/airExistsConf.h CONTENT "")
    list(APPEND headers ${PROJECT_BINARY_DIR}/teem/airExistsConf.h)
    library(teem SOURCES src/air/*.c src/biff/*.c src/hest/*.c src/nrrd/*.c HEADERS ${headers} INTO teem)
    target_include_directories(teem PRIVATE ${PROJECT_BINARY_DIR} ${SOURCE}/include)
    target_compile_definitions(teem PRIVATE TEEM_STATIC TEEM_ZLIB TEEM_QNANHIBIT=1 TEEM_DIO=0)
    target_compile_options(teem PRIVATE -O1)

elseif(PACKAGE STREQUAL draco)
    file(GLOB_RECURSE sources ${SOURCE}/src/draco/*.cc)
    list(FILTER sources INCLUDE REGEX "/src/draco/(attributes|compression|core|mesh|metadata|point_cloud)/")
    list(FILTER sources EXCLUDE REGEX "(_test[a-z_]*|encode[a-z_]*|encoding)[.]cc$")
    library(draco SOURCES ${sources} PC draco)
    set(features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
                 BACKWARDS_COMPATIBILITY ATTRIBUTE_INDICES_DEDUPLICATION ATTRIBUTE_VALUES_DEDUPLICATION)
    list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
    string(JOIN "" features ${features})
    file(CONFIGURE OUTPUT draco/draco_features.h CONTENT "${features}")
    install(DIRECTORY ${SOURCE}/src/draco ${PROJECT_BINARY_DIR}/draco DESTINATION include FILES_MATCHING PATTERN *.h)
    target_include_directories(draco PRIVATE ${SOURCE}/src ${PROJECT_BINARY_DIR})
    target_compile_options(draco PRIVATE -O1)
    set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

else()
    message(FATAL_ERROR "There is no recipe for ${PACKAGE}")
endif()
