// compile_shaders FOLDER: builds every pipeline on the default device, without running any, and writes each
// shader's SPIR-V into FOLDER. scripts/check_shaders.sh runs it.
#include <fmt/format.h>
#include <scree/function.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/access.h"
#include "core/try.h"
#include "every_shader.h"
#include "gpu/raster.h"
#include "platform/disk.h"
#include "sdf/program.h"

namespace scree {
namespace {

/// The vertex and fragment shaders of each graphics pipeline. All other shaders are compute kernels.
constexpr std::array kGraphicsPipelines{
    std::pair{&render_shaders::kMeshVertex, &render_shaders::kMeshFragment},
    std::pair{&app_shaders::kImageCover, &app_shaders::kImageFilter},
};

Result<> build_pipeline(gpu::Context& context, gpu::Commands& commands, const gpu::Shader& shader) {
    for (const auto& [vertex, fragment] : kGraphicsPipelines) {
        if (&shader != vertex && &shader != fragment) continue;
        SCREE_TRY(gpu::Raster::create(context, 1, 1, *vertex, *fragment));
        return {};
    }
    commands.dispatch(shader, uint32_t{0}, gpu::Groups{1});
    return context.health();
}

Result<> compile_shaders(const std::filesystem::path& folder) {
    SCREE_ASSIGN(Device device, Device::create());
    gpu::Context& context = *context_of(device);
    std::vector<const gpu::Shader*> shaders = every_shader();
    // These kernels are compiled at run time, with a user's function.
    SCREE_ASSIGN(const DistanceFunction function,
                 DistanceFunction::compile(
                     device, "float scene(vec3 p, float time) { return length(p) - 9; }", "ball"));
    for (const KernelText* text : every_kernel_text()) {
        SCREE_ASSIGN(shaders.emplace_back(), function.program->kernel(*text));
    }

    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    for (const gpu::Shader* shader : shaders) {
        // A driver may crash, so the name comes first.
        fmt::print("{}\n", shader->name);
        std::fflush(stdout);
        std::string name = shader->name;
        std::ranges::replace(name, '/', '-');
        SCREE_TRY(io::write_file(folder / (name + ".spv"), std::as_bytes(shader->code)));
        SCREE_TRY(build_pipeline(context, *commands, *shader));
    }
    fmt::print("{} shaders compile for {}\n", shaders.size(), device.info().name);
    return {};
}

}  // namespace
}  // namespace scree

int main(int argc, char** argv) {
    const scree::Result<> compiled =
        argc == 2 ? scree::compile_shaders(argv[1]) : scree::Error{"give a folder"};
    if (!compiled) std::fputs((compiled.error().message + '\n').c_str(), stderr);
    return compiled ? 0 : 1;
}
