#include "render/lighting/shading.h"

#include <algorithm>

#include "render/shaders.h"
#include "render/sky/daylight.h"

namespace scree {

static_assert(static_cast<uint>(View::kLit) == kViewLit && static_cast<uint>(View::kAlbedo) == kViewAlbedo &&
              static_cast<uint>(View::kNormal) == kViewNormal &&
              static_cast<uint>(View::kDepth) == kViewDepth);

DistanceRange distances_to(const Box& box, const Camera& camera) {
    const Vec3 low = to_vec3(box.min) - camera.position;
    const Vec3 high = to_vec3(box.max) - camera.position;
    if (camera.orthographic <= 0) return {length(max(low, min(high, Vec3{}))), length(max(-low, high))};
    const Vec3 forward = camera.axes().forward;
    DistanceRange range;
    for (int axis = 0; axis < 3; ++axis) {
        range.nearest += std::min(low[axis] * forward[axis], high[axis] * forward[axis]);
        range.farthest += std::max(low[axis] * forward[axis], high[axis] * forward[axis]);
    }
    range.nearest = std::max(range.nearest, 0.0);
    return range;
}

DistanceRange distances_shown(const Box& world, const Shot& shot) {
    if (shot.functions.empty()) return distances_to(world, shot.camera);
    return {0, 4 * length(shot.camera.look_at - shot.camera.position)};
}

LightingConstants lighting_constants_for(const World& world, const Shot& shot, double horizon) {
    constexpr uint64_t kTicksPerSecond = 60;
    // Haze starts at the world, not at the camera, so that a long lens does not add any. It hides a twentieth
    // of the world's far corner.
    constexpr double kHazeDiagonals = 4.5;
    // A floor fades into the sky, but a sea keeps a visible horizon.
    constexpr double kSeaHazeDiagonals = 8;
    constexpr double kMinDiagonal = 48;
    constexpr double kMinEndlessDiagonal = 512;
    const Box& bounds = world.bounds();
    // Without a clipmap, haze hides the edge of the streamed window.
    if (world.endless() && horizon == 0) horizon = std::min(bounds.size().x, bounds.size().z) * 0.45;
    const bool endless = !shot.functions.empty();
    const DistanceRange shown = distances_shown(bounds, shot);
    const double diagonal = std::max(length(to_vec3(bounds.size())),
                                     endless ? std::max(shown.farthest, kMinEndlessDiagonal) : kMinDiagonal);
    const std::optional<int32_t> sea = horizon > 0 || shot.transparent ? std::nullopt : shot.sky.sea_level;
    const double reach = horizon > 0 ? horizon * 0.58 : diagonal * (sea ? kSeaHazeDiagonals : kHazeDiagonals);
    return {.haze = static_cast<float>(shot.sky.haze),
            .endless = world.endless() ? 1U : 0U,
            .daylight = daylight_of(shot.sky),
            .haze_start = horizon > 0 ? 0 : static_cast<float>(shown.nearest),
            .haze_reach = static_cast<float>(reach),
            .plain_level = sea.value_or(bounds.min.y),
            .plain_value = sea ? Cell::of(kWater).bits : 0,
            .seconds = static_cast<float>(world.tick() % (kRipplePeriod * kTicksPerSecond)) / kTicksPerSecond,
            .has_functions = endless ? 1U : 0U,
            .has_floor = sea || (!endless && !world.endless() && !shot.transparent) ? 1U : 0U};
}

void Shading::compile_ahead(gpu::Context& context) {
    namespace shaders = render_shaders;
    context.compile_ahead(
        {&shaders::kShade, &shaders::kSkylight, &shaders::kLowShadows, &shaders::kPrimarySun});
}

Result<Shading> Shading::create(gpu::Context& context, PixelSize capacity) {
    Shading shading;
    shading.capacity_ = capacity;
    SCREE_ASSIGN(shading.skylight_, context.allocate(sizeof(uint32_t) * capacity.pixels(),
                                                     gpu::Memory::kDevice, picture_purpose(capacity)));
    return shading;
}

Result<> Shading::prepare_rays(gpu::Context& context, LightingConstants& constants) {
    const uint64_t rays = uint64_t{2} * ray_slots(capacity_.width, capacity_.height);
    if (!rays_) {
        SCREE_ASSIGN(rays_, context.allocate(rays * kRayBytes + rays / kRaysInGroup * sizeof(uint32_t),
                                             gpu::Memory::kDevice, picture_purpose(capacity_)));
    }
    constants.waiting = {.slots = rays_.address() + rays * kRayBytes};
    constants.rays = rays_.address();
    return {};
}

void upload_lighting(gpu::Commands& commands, const LightingConstants& constants) {
    commands.write_uniforms<sizeof(FrameSetup)>(constants);
}

ShadeArgs shade_args(const LayerArgs& setting, const Sample& sample, const PictureBuffer& picture) {
    return {.world = setting.world,
            .lists = setting.lists,
            .light = picture.buffer.address(),
            .number = sample.number,
            .weight = sample.weight,
            .view = static_cast<uint32_t>(sample.view)};
}

void Shading::add_sample(gpu::Commands& commands, const LayerArgs& setting, const SceneGeometry& geometry,
                         const Sample& sample, const PictureBuffer& picture) const {
    ShadeArgs args = shade_args(setting, sample, picture);
    args.skylight = sample.skylight ? skylight_.address() : 0;
    if (sample.view != View::kLit) {
        commands.pass("shading");
        commands.dispatch(render_shaders::kInspect, args, picture.tiles());
        return;
    }
    if (geometry.casts_rays()) {
        commands.pass("shadows");
        commands.dispatch(render_shaders::kLowShadows, args, picture.tiles());
        LayerArgs rays = setting;
        rays.rays = rays_.address();
        geometry.cast(commands, {rays}, "shadows");
    }
    const FunctionView& functions = geometry.functions();
    const FunctionArgs lighting{setting.world, args.lists, args.skylight, 0, args.number};
    functions.cast_shadows(commands, lighting, picture.tiles());
    if (sample.skylight) {
        commands.pass("occlusion");
        commands.dispatch(render_shaders::kSkylight, args, picture.tiles());
    }
    functions.occlude(commands, lighting, picture.tiles());
    commands.pass("shading");
    commands.dispatch(render_shaders::kShade, args, picture.tiles());
}

}  // namespace scree
