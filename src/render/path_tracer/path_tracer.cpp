#include "render/path_tracer/path_tracer.h"

#include "render/shaders.h"

namespace scree {
namespace {

constexpr uint32_t kTracerSets = 4;
constexpr uint64_t kTracerSlotBytes = kTracerSets * (kRayBytes + sizeof(uint32_t)) + kPathBytes;

}  // namespace

Result<> PathTracer::prepare(gpu::Context& context, PixelSize size, LightingConstants& constants) {
    const uint32_t slots = ray_slots(size.width, size.height);
    if (const uint64_t bytes = slots * kTracerSlotBytes + 16; bytes != memory_.bytes()) {
        memory_ = {};
        SCREE_ASSIGN(left_, context.allocate(sizeof(uint32_t), gpu::Memory::kHost, "path tracing"));
        SCREE_ASSIGN(memory_, context.allocate(bytes, gpu::Memory::kDevice, "path tracing"));
    }
    constants.waiting = {
        .slots = memory_.address() + uint64_t{slots} * (kTracerSets * kRayBytes + kPathBytes),
        .capacity = slots * kTracerSets};
    constants.exact = 1;
    constants.paths = {.rays = memory_.address(),
                       .states = memory_.address() + uint64_t{slots} * kTracerSets * kRayBytes,
                       .left = memory_.address() + slots * kTracerSlotBytes,
                       .slots = slots,
                       .sets = kTracerSets,
                       .bounces = UINT32_MAX,
                       .texel_shift = 0};
    return {};
}

void PathTracer::step(gpu::Commands& commands, LayerArgs args, const SceneGeometry& geometry,
                      const Sample& sample, const PictureBuffer& picture, int steps) const {
    assert(steps <= static_cast<int>(kFirstShadowList));
    const PathSetup& paths = sample.constants.paths;
    const uint64_t left = paths.left - memory_.address();
    ShadeArgs shading = shade_args(args, sample, picture);
    args.rays = paths.rays;
    args.number *= steps;
    commands.fill(memory_, 0, left, sizeof(uint32_t));
    for (int i = 1; i <= steps; ++i, ++args.number) {
        commands.pass("paths");
        args.list = shading.round = steps - i;
        commands.dispatch(render_shaders::kPathTrace, shading, picture.tiles());
        geometry.cast(commands, {args}, "paths");
    }
    commands.copy(memory_, left, left_, 0, sizeof(uint32_t));
}

}  // namespace scree
