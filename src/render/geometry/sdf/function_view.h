#pragma once

#include <scree/renderer.h>

#include <vector>

#include "render/lighting/lighting_constants.h"
#include "render/visibility/visibility.h"
#include "sdf/function_setup.h"

namespace scree {

/// Adds distance functions to a picture, in passes of their own, so that stored cells pay nothing for them.
class FunctionView {
public:
    /// Collects the functions of `shot` and compiles any missing kernels. Call it outside a batch. With
    /// `casts_rays`, the functions block light through meet_rays instead of cast_shadows and occlude.
    Result<> prepare(const World& world, const Shot& shot, bool casts_rays);

    void upload(gpu::Commands& commands) const;
    /// Shortens the queued rays that hit a function.
    void meet_rays(gpu::Commands& commands, const LayerArgs& args, const gpu::Buffer& groups,
                   uint64_t offset) const;

    /// Call these in order, after the stored cells have filled the G-buffer and the sunlight buffer.
    void trace_view(gpu::Commands& commands, const WorldRef& world, const Visibility& visibility) const;
    void cast_shadows(gpu::Commands& commands, const FunctionArgs& args, gpu::Groups tiles) const;
    /// Must also come after the skylight pass of the stored cells.
    void occlude(gpu::Commands& commands, const FunctionArgs& args, gpu::Groups tiles) const;

private:
    struct Kernels {
        std::shared_ptr<FunctionProgram> program;
        const gpu::Shader* view = nullptr;
        const gpu::Shader* sun = nullptr;
        const gpu::Shader* occlusion = nullptr;
        const gpu::Shader* rays = nullptr;
    };
    void run(gpu::Commands& commands, const gpu::Shader* Kernels::* kernel, FunctionArgs args,
             gpu::Groups tiles) const;

    std::vector<Kernels> functions_;
    std::vector<FunctionSetup> setups_;  ///< One for each function.
    gpu::Buffer uploaded_;
};

}  // namespace scree
