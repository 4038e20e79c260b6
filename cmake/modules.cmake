# Calls a command that finds a library, and notes the call for screeConfig.cmake to repeat.
macro(scree_search command)
    cmake_language(CALL ${command} ${ARGN})
    string(JOIN " " scree_arguments ${ARGN})
    set_property(GLOBAL APPEND PROPERTY SCREE_SEARCHES "${command}(${scree_arguments})")
endmacro()

# The option for code whose speed does not matter, which then compiles more quickly.
if(MSVC)
    set(SCREE_UNOPTIMIZED /Od)
else()
    set(SCREE_UNOPTIMIZED -O0)
endif()

# The language level and warnings that all of Scree's own targets share.
function(scree_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # So that a game can link the libraries into a shared one.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # The host's physics must give the same bits everywhere, so no compiler may fuse a multiplication and an addition.
    if(MSVC)
        set(options /utf-8 /permissive- /bigobj /fp:precise /W3 $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>
                    $<$<BOOL:${SCREE_WERROR}>:/WX>)
    else()
        # Description structs are filled in part on purpose, hence -Wno-missing-field-initializers.
        set(options -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${SCREE_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC takes the sources of a unity build for headers, and an empty std::optional for an unset value.
        list(APPEND options -Wno-subobject-linkage -Wno-maybe-uninitialized)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE WIN32_LEAN_AND_MEAN NOMINMAX=1 _CRT_SECURE_NO_WARNINGS)
    elseif(NOT APPLE)
        list(PREPEND options -fno-semantic-interposition)
    endif()
    target_compile_options(${target} PRIVATE ${options})
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL EXECUTABLE)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
    endif()
endfunction()

# Of two sources that define the same functions, leaves only this system's in the build. The one for Windows is compiled
# alone, so that the macros of windows.h reach no other.
function(scree_choose_system_source posix windows)
    set_source_files_properties(${windows} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(WIN32)
        set_source_files_properties(${posix} PROPERTIES HEADER_FILE_ONLY ON)
    else()
        set_source_files_properties(${windows} PROPERTIES HEADER_FILE_ONLY ON)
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
