// compile_shaders FOLDER: builds every compute pipeline on the default device, without running any, and
// writes each shader's SPIR-V into FOLDER. scripts/check_shaders.sh runs it.
#include <fmt/format.h>
#include <scree/function.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/access.h"
#include "core/try.h"
#include "every_shader.h"
#include "gpu/context.h"
#include "platform/disk.h"
#include "sdf/program.h"

namespace scree {
namespace {

/// RADV's stand-in for a card cannot make their render targets. All other shaders are compute kernels.
constexpr std::array kGraphicsShaders{&render_shaders::kMeshVertex, &render_shaders::kMeshFragment,
                                      &app_shaders::kImageCover, &app_shaders::kImageFilter};

/// Ends without destructors: they wait for the queue, which the stand-in does not have.
[[noreturn]] void finish(const Result<>& outcome) {
    if (!outcome) fmt::print(stderr, "{}\n", outcome.error());
    std::fflush(stdout);
    std::_Exit(outcome ? EXIT_SUCCESS : EXIT_FAILURE);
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

    int pipelines = 0;
    for (const gpu::Shader* shader : shaders) {
        // A driver may crash, so the name comes first.
        fmt::print("{}\n", shader->name);
        std::fflush(stdout);
        std::string name = shader->name;
        std::ranges::replace(name, '/', '-');
        SCREE_TRY(io::write_file(folder / (name + ".spv"), std::as_bytes(shader->code)));
        if (std::ranges::count(kGraphicsShaders, shader) > 0) continue;
        if (context.pipeline(*shader) == VK_NULL_HANDLE) finish(context.health());
        ++pipelines;
    }
    fmt::print("{} compute pipelines compile for {}\n", pipelines, device.info().name);
    finish({});
}

}  // namespace
}  // namespace scree

int main(int argc, char** argv) {
    scree::finish(argc == 2 ? scree::compile_shaders(argv[1]) : scree::Error{"give a folder"});
}
