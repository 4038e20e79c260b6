# The program behind scripts/check_shaders.sh. Its header every_shader.h lists the shaders of all modules.
set(includes "")
foreach(kind shaders kernels)
    set(${kind} "")
    get_property(modules GLOBAL PROPERTY scree_modules_with_${kind})
    foreach(module ${modules})
        string(APPEND includes "#include \"${module}/${kind}.h\"\n")
        string(APPEND ${kind} "    for (const auto* one : ${module}_${kind}::kAll) all.push_back(one);\n")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/every_shader.h CONTENT [[
#pragma once
#include <vector>
@includes@
namespace scree {
inline std::vector<const gpu::Shader*> every_shader() {
    std::vector<const gpu::Shader*> all;
@shaders@    return all;
}
inline std::vector<const KernelText*> every_kernel_text() {
    std::vector<const KernelText*> all;
@kernels@    return all;
}
}
]])

add_executable(compile_shaders ${CMAKE_CURRENT_LIST_DIR}/compile_shaders.cpp)
scree_configure_target(compile_shaders)
target_compile_options(compile_shaders PRIVATE ${SCREE_UNOPTIMIZED})
target_include_directories(compile_shaders PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(compile_shaders PRIVATE scree::app fmt::fmt)
