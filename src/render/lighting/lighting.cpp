#include "render/lighting/lighting.h"

#include <utility>

#include "render/shaders.h"

namespace scree {
namespace {

constexpr uint32_t kGiSets = 3;
constexpr uint32_t kPixelSets = 4;
/// With this many samples to average, a still needs only the narrow blur.
constexpr uint32_t kManySamples = 12;

}  // namespace

void Lighting::compile_ahead(gpu::Context& context) {
    namespace shaders = render_shaders;
    context.compile_ahead({&shaders::kGenerateRays, &shaders::kGiTrace, &shaders::kCastRays,
                           &shaders::kCompose, &shaders::kGiSpatial, &shaders::kGiTemporal, &shaders::kBeam,
                           &shaders::kPrimary});
}

Result<> Lighting::prepare(gpu::Context& context, const FrameSetup& frame, PixelSize capacity, Preset preset,
                           LightingConstants& constants) {
    const bool high = preset == Preset::kHigh;
    const int texel_shift = high ? 0 : 1;
    const int stride = 1 << texel_shift;
    const uint32_t rounds = high ? 5 : 3;
    const auto texels_in = [&](int width, int height) {
        return ray_slots((width + stride - 1) / stride, (height + stride - 1) / stride);
    };
    const uint32_t texels = texels_in(frame.width, frame.height);
    texel_tiles_ = {gpu::divide_up(frame.width, stride * kTileEdge),
                    gpu::divide_up(frame.height, stride * kTileEdge)};

    const uint64_t max_slots = ray_slots(capacity.width, capacity.height);
    const uint64_t max_texels = texels_in(capacity.width, capacity.height);
    // The lamps' rays are the last set, and are left out where there are none.
    const std::array<uint64_t, kArrays> layout{
        max_slots * (constants.lamp_count > 0 ? kPixelSets : kPixelSets - 1) * kRayBytes,
        max_slots * 32,
        max_slots * 16,
        max_texels * kGiSets * kRayBytes,
        max_texels * kPathBytes,
        (max_texels * kGiSets + rounds * max_slots / kRaysInGroup * kPixelSets) * sizeof(uint32_t),
        max_texels * 16,
        max_texels * 16,
        max_texels * 16};
    if (layout != layout_) {
        const std::string purpose = "the bounced light of " + picture_purpose(capacity);
        arrays_ = {};
        layout_ = {};
        for (size_t i = 0; i < kArrays; ++i) {
            SCREE_ASSIGN(arrays_[i], context.allocate(layout[i], gpu::Memory::kDevice, purpose));
        }
        for (size_t i = 0; i < texels_.size(); ++i) texels_[i] = arrays_[kTexels + i].address();
        layout_ = layout;
        cleared_ = false;
        forget();
    }
    constants.waiting = {.slots = arrays_[kRayList].address(),
                         .capacity = texels * kGiSets,
                         .shadow_capacity = ray_slots(frame.width, frame.height) / kRaysInGroup * kPixelSets};
    constants.rays = arrays_[kRays].address();
    constants.records = arrays_[kRecords].address();
    constants.inscatters = arrays_[kInscatters].address();
    constants.past_texels = texels_[2];
    constants.rounds = rounds;
    constants.shafts = high ? 1 : 0;
    constants.paths = {.rays = arrays_[kPathRays].address(),
                       .states = arrays_[kPaths].address(),
                       .slots = texels,
                       .sets = kGiSets,
                       .bounces = rounds - 1,
                       .texel_shift = texel_shift};
    return {};
}

void Lighting::gather(gpu::Commands& commands, LayerArgs shadows, ShadeArgs args,
                      const SceneGeometry& geometry, const Sample& sample) const {
    const PathSetup& paths = sample.constants.paths;
    LayerArgs rays = shadows;
    rays.rays = paths.rays;
    args.skylight = texels_[0];
    for (args.round = 0; args.round <= paths.bounces + 1; ++args.round) {
        commands.pass("bounces");
        commands.dispatch(render_shaders::kGiTrace, args, texel_tiles_);
        rays.list = kFirstGiList + args.round;
        shadows.list = kFirstShadowList + args.round;
        if (args.round <= paths.bounces) geometry.cast(commands, {rays, shadows}, "bounces", false);
    }
}

Address Lighting::denoise(gpu::Commands& commands, ShadeArgs args, const Sample& sample) {
    commands.pass("denoising");
    const auto run = [&](const gpu::Shader& shader, uint32_t round, Address from, Address to) {
        args.round = round;
        args.skylight = from;
        args.light = to;
        commands.dispatch(shader, args, texel_tiles_);
    };
    run(render_shaders::kGiSpatial, 0, texels_[0], texels_[1]);
    run(render_shaders::kGiSpatial, 1, texels_[1], texels_[0]);
    if (sample.count >= kManySamples) return texels_[0];
    Address blurred = texels_[0];
    if (sample.count == 0) {
        args.weight = std::max(1 / static_cast<float>(++frames_), 0.14F);
        run(render_shaders::kGiTemporal, 0, texels_[0], texels_[1]);
        std::swap(texels_[1], texels_[2]);
        blurred = texels_[2];
    }
    run(render_shaders::kGiSpatial, 2, blurred, texels_[1]);
    run(render_shaders::kGiSpatial, 3, texels_[1], texels_[0]);
    return texels_[0];
}

void Lighting::trace(gpu::Commands& commands, const LayerArgs& args, const SceneGeometry& geometry,
                     const Sample& sample, const PictureBuffer& picture) {
    // Casting leaves every ray slot idle again, so the buffer needs clearing only once.
    if (!std::exchange(cleared_, true)) commands.fill(arrays_[kRays], 0);
    const LightingConstants& constants = sample.constants;
    LayerArgs rays = args;
    rays.rays = constants.rays;
    rays.data = constants.inscatters;
    ShadeArgs shading = shade_args(args, sample, picture);
    for (; shading.round < constants.rounds; ++shading.round) {
        commands.pass("sight");
        if (shading.round == 0) {
            commands.dispatch(render_shaders::kGenerateRays, shading, picture.tiles());
        } else {
            geometry.dispatch_tiles(commands, render_shaders::kGenerateRays, shading,
                                    kFirstTileList + shading.round);
        }
        rays.list = shading.round;
        if (shading.round + 1 < constants.rounds) geometry.cast(commands, {rays}, "sight");
    }
    gather(commands, rays, shading, geometry, sample);
}

void Lighting::compose(gpu::Commands& commands, ShadeArgs args, const Sample& sample,
                       const PictureBuffer& picture) {
    args.skylight = denoise(commands, args, sample);
    commands.pass("shading");
    commands.dispatch(render_shaders::kCompose, args, picture.tiles());
}

}  // namespace scree
