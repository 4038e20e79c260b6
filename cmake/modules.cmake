# Calls a command that finds a library, and notes the call for screeConfig.cmake to repeat.
macro(scree_search command)
    cmake_language(CALL ${command} ${ARGN})
    string(JOIN " " scree_arguments ${ARGN})
    set_property(GLOBAL APPEND PROPERTY SCREE_SEARCHES "${command}(${scree_arguments})")
endmacro()

# The language level and warnings that all of Scree's own targets share.
function(scree_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # So that a game can link the libraries into a shared one. The host's physics must give the same bits everywhere.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition -ffp-contract=off)
    # Description structs are filled in part on purpose, hence the last flag.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                           -Wno-sign-conversion -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC takes the sources of a unity build for headers, and an empty std::optional for an unset value.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-maybe-uninitialized)
    endif()
    if(SCREE_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Adds the sources and shaders of src/MODULE and its folders to the library. A module that needs more, such as a package,
# says so in its own module.cmake.
function(scree_add_module module)
    set(folder ${PROJECT_SOURCE_DIR}/src/${module})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/*.comp ${folder}/*.vert ${folder}/*.frag)
    # These belong to the target scree_formats.
    list(FILTER sources EXCLUDE REGEX "/src/formats/(optional|stubs)/")
    file(GLOB extras CONFIGURE_DEPENDS ${folder}/module.cmake)
    target_sources(scree PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${module})
    if(shaders)
        scree_embed_shaders(scree ${module} ${shaders})
    endif()
    if(extras)
        include(${extras})
    endif()
endfunction()
