#include "render/geometry/sdf/function_view.h"

#include "core/access.h"
#include "core/try.h"
#include "render/kernels.h"
#include "sdf/program.h"
#include "voxel/store.h"

namespace scree {

Result<> FunctionView::prepare(const World& world, const Shot& shot, bool casts_rays) {
    gpu::Context& context = store_of(world)->context();
    functions_.clear();
    setups_.clear();
    for (const DistanceFunction& function : shot.functions) {
        SCREE_TRY(function.check());
        FunctionProgram& program = *function.program;
        if (&program.context() != &context) return fail("the function is on another device than the world");
        Kernels kernels{function.program};
        SCREE_ASSIGN(kernels.view, program.kernel(render_kernels::kFunctionView));
        if (shot.view == View::kLit && casts_rays) {
            SCREE_ASSIGN(kernels.rays, program.kernel(render_kernels::kFunctionRays));
        } else if (shot.view == View::kLit) {
            SCREE_ASSIGN(kernels.sun, program.kernel(render_kernels::kFunctionSun));
            SCREE_ASSIGN(kernels.occlusion, program.kernel(render_kernels::kFunctionOcclusion));
        }
        functions_.push_back(std::move(kernels));
        setups_.push_back(setup_of(function, world.materials(), static_cast<double>(world.tick()) / 60));
    }
    return context.grow(uploaded_, setups_.size() * sizeof(FunctionSetup), "distance functions");
}

void FunctionView::run(gpu::Commands& commands, const gpu::Shader* Kernels::* kernel, FunctionArgs args,
                       gpu::Groups tiles) const {
    for (size_t i = 0; i < functions_.size(); ++i) {
        if (functions_[i].*kernel == nullptr) continue;
        commands.pass(kernel == &Kernels::occlusion ? "occlusion" : "functions");
        args.function = uploaded_.address() + i * sizeof(FunctionSetup);
        args.first = i == 0 ? 1 : 0;
        commands.dispatch(*(functions_[i].*kernel), args, tiles);
    }
}

void FunctionView::upload(gpu::Commands& commands) const {
    if (!functions_.empty()) commands.write(uploaded_, 0, std::as_bytes(std::span(setups_)));
}

void FunctionView::meet_rays(gpu::Commands& commands, const LayerArgs& args, const gpu::Buffer& groups,
                             uint64_t offset) const {
    FunctionArgs own{args.world, args.lists, args.rays, 0, args.list};
    for (size_t i = 0; i < functions_.size(); ++i) {
        if (functions_[i].rays == nullptr) continue;
        commands.pass("functions");
        own.function = uploaded_.address() + i * sizeof(FunctionSetup);
        commands.dispatch_indirect(*functions_[i].rays, own, groups, offset);
    }
}

void FunctionView::trace_view(gpu::Commands& commands, const WorldRef& world,
                              const Visibility& visibility) const {
    run(commands, &Kernels::view, {world}, visibility.tiles());
}

void FunctionView::cast_shadows(gpu::Commands& commands, const FunctionArgs& args, gpu::Groups tiles) const {
    run(commands, &Kernels::sun, args, tiles);
}

void FunctionView::occlude(gpu::Commands& commands, const FunctionArgs& args, gpu::Groups tiles) const {
    run(commands, &Kernels::occlusion, args, tiles);
}

}  // namespace scree
