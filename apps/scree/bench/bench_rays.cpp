// The benchmarks of visibility: the renderer's own passes, without its shading.
#include <fmt/format.h>

#include "bench/bench.h"
#include "core/access.h"
#include "render/visibility/visibility.h"
#include "voxel/store.h"

namespace scree::cli {
namespace {

Result<BenchResult> time_rays(Bench& bench, bool shadows) {
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    gpu::Context& context = *context_of(bench.device());
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Visibility visibility, Visibility::create(context, width, height));
    SCREE_ASSIGN(const Camera camera, scene_camera(engine, static_cast<double>(width) / height));
    const FrameSetup frame = visibility.frame_for(camera, engine.notes().sky.sun_direction());

    const auto trace = [&]() -> Result<> {
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        const WorldRef world = store_of(engine.world())->ref();
        visibility.upload(*commands, frame);
        visibility.trace_view(*commands, world, shadows);
        SCREE_TRY(context.submit(*commands));
        return {};
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, trace));
    const gpu::Buffer& output = shadows ? visibility.sunlight() : visibility.gbuffer();
    SCREE_ASSIGN(result.hash, hash_buffer(bench.device(), output, output.bytes()));
    result.note = fmt::format("{:.0f} M pixels/s", width * height * 1e-3 / result.ms);
    return result;
}

}  // namespace

Result<BenchResult> bench_rays(Bench& bench) { return time_rays(bench, false); }
Result<BenchResult> bench_rays_shadow(Bench& bench) { return time_rays(bench, true); }

}  // namespace scree::cli
