find_program(SCREE_GLSLC glslc REQUIRED)

# Sets OUT to the constant that stands for a file's name: kSomeName for some_name.
function(scree_symbol_for out name)
    string(REPLACE "_" ";" words ${name})
    set(symbol k)
    foreach(word ${words})
        string(SUBSTRING ${word} 0 1 first)
        string(SUBSTRING ${word} 1 -1 rest)
        string(TOUPPER ${first} first)
        string(APPEND symbol ${first}${rest})
    endforeach()
    set(${out} ${symbol} PARENT_SCOPE)
endfunction()

# Compiles shaders and embeds them in TARGET. The generated header "MODULE/shaders.h" declares
# some_name.comp, in any folder of src/MODULE, as scree::MODULE_shaders::kSomeName, and lists all in kAll.
function(scree_embed_shaders target module)
    set(all "")
    set(folder ${PROJECT_BINARY_DIR}/generated/${module})
    set(header "#pragma once\n#include \"gpu/shader.h\"\nnamespace scree::${module}_shaders {\n")
    set(source "#include \"${module}/shaders.h\"\nnamespace scree::${module}_shaders {\n")
    foreach(shader ${ARGN})
        get_filename_component(name ${shader} NAME_WE)
        scree_symbol_for(symbol ${name})
        set(code ${folder}/${name}.inc)
        add_custom_command(
            OUTPUT ${code}
            COMMAND ${SCREE_GLSLC} -O -Werror --target-env=vulkan1.2 -mfmt=c -I ${PROJECT_SOURCE_DIR}/src
                    -MD -MF ${code}.d ${shader} -o ${code}
            DEPENDS ${shader}
            DEPFILE ${code}.d
            COMMENT "Compiling shader ${module}/${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${code})
        string(APPEND header "extern const gpu::Shader ${symbol};\n")
        string(APPEND all "&${symbol}, ")
        string(APPEND source "const uint32_t ${symbol}Code[] =\n#include \"${name}.inc\"\n;\n"
                             "const gpu::Shader ${symbol}{\"${module}/${name}\", ${symbol}Code};\n")
    endforeach()
    string(APPEND header "inline constexpr const gpu::Shader* kAll[] = {${all}};\n")
    file(CONFIGURE OUTPUT ${folder}/shaders.h CONTENT "${header}}\n")
    file(CONFIGURE OUTPUT ${folder}/shaders.cpp CONTENT "${source}}\n")
    target_sources(${target} PRIVATE ${folder}/shaders.cpp)
    set_property(GLOBAL APPEND PROPERTY scree_modules_with_shaders ${module})
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

# Embeds the source of kernels that a user's function joins at run time, with their includes resolved. The
# generated header "MODULE/kernels.h" declares src/MODULE/some_name.glsl as scree::MODULE_kernels::kSomeName, and
# lists all in kAll.
function(scree_embed_kernel_texts target module)
    set(all "")
    set(folder ${PROJECT_BINARY_DIR}/generated/${module})
    set(header "#pragma once\n#include \"sdf/kernel_text.h\"\nnamespace scree::${module}_kernels {\n")
    set(source "#include \"${module}/kernels.h\"\nnamespace scree::${module}_kernels {\n")
    foreach(path ${ARGN})
        get_filename_component(name ${path} NAME)
        scree_symbol_for(symbol ${name})
        set(kernel ${PROJECT_SOURCE_DIR}/src/${module}/${path}.glsl)
        set(text ${folder}/${name}.inc)
        add_custom_command(
            OUTPUT ${text}
            COMMAND ${SCREE_GLSLC} -E -fshader-stage=compute --target-env=vulkan1.2 -I ${PROJECT_SOURCE_DIR}/src
                    -MD -MF ${text}.d ${kernel} -o ${text}
            COMMAND ${CMAKE_COMMAND} -DFILE=${text} -P ${PROJECT_SOURCE_DIR}/cmake/quote.cmake
            DEPENDS ${kernel} ${PROJECT_SOURCE_DIR}/cmake/quote.cmake
            DEPFILE ${text}.d
            COMMENT "Embedding kernel ${module}/${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${text})
        string(APPEND header "extern const KernelText ${symbol};\n")
        string(APPEND all "&${symbol}, ")
        string(APPEND source "const char ${symbol}Text[] = {\n#include \"${name}.inc\"\n};\n"
                             "const KernelText ${symbol}{\"${module}/${name}\", {${symbol}Text, sizeof ${symbol}Text}};\n")
    endforeach()
    string(APPEND header "inline constexpr const KernelText* kAll[] = {${all}};\n")
    file(CONFIGURE OUTPUT ${folder}/kernels.h CONTENT "${header}}\n")
    file(CONFIGURE OUTPUT ${folder}/kernels.cpp CONTENT "${source}}\n")
    target_sources(${target} PRIVATE ${folder}/kernels.cpp)
    set_property(GLOBAL APPEND PROPERTY scree_modules_with_kernels ${module})
endfunction()
