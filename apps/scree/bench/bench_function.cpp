// The benchmark of a live distance function: the renderer's passes up to the sun's shadows.
#include <fmt/format.h>

#include "bench/bench.h"
#include "core/access.h"
#include "core/hash.h"
#include "render/lighting/shading.h"
#include "voxel/store.h"

namespace scree::cli {

Result<BenchResult> bench_sdf(Bench& bench) {
    gpu::Context& context = *context_of(bench.device());
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Scene scene, load_scene(bench.device(), {.input = "blobs"}));
    const World& world = scene.engine.world();
    SCREE_ASSIGN(const Camera camera, scene_camera(scene.engine, static_cast<double>(width) / height));
    const Shot shot{.camera = camera, .sky = scene.engine.notes().sky, .functions = scene.functions};

    SCREE_ASSIGN(Visibility visibility, Visibility::create(context, width, height));
    FunctionView functions;
    SCREE_TRY(functions.prepare(world, shot, false));
    const FrameSetup frame = visibility.frame_for(camera, shot.sky.sun_direction());

    const auto trace = [&]() -> Result<> {
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        const WorldRef cells = store_of(world)->ref();
        visibility.upload(*commands, frame);
        visibility.trace_view(*commands, cells, true);
        functions.upload(*commands);
        functions.trace_view(*commands, cells, visibility);
        upload_lighting(*commands, lighting_constants_for(world, shot, 0));
        functions.cast_shadows(*commands, {cells}, visibility.tiles());
        SCREE_TRY(context.submit(*commands));
        return {};
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, trace));
    for (const gpu::Buffer* output : {&visibility.gbuffer(), &visibility.sunlight()}) {
        SCREE_ASSIGN(const uint64_t hash, hash_buffer(bench.device(), *output, output->bytes()));
        result.hash = mix64(result.hash ^ hash);
    }
    result.note = fmt::format("{:.0f} M pixels/s", width * height * 1e-3 / result.ms);
    return result;
}

}  // namespace scree::cli
