#include "render/visibility/visibility.h"

#include <scree/limits.h>

#include <cmath>
#include <numbers>

#include "core/try.h"
#include "render/shaders.h"

namespace scree {
namespace {

gpu::Groups beam_groups(gpu::Groups tiles) {
    return gpu::linear_groups(gpu::divide_up(uint64_t{tiles.x} * tiles.y, kBeamTilesInGroup));
}

}  // namespace

Result<Visibility> Visibility::create(gpu::Context& context, int width, int height) {
    Visibility visibility;
    visibility.set_view({width, height}, {0, 0, width, height});
    const std::string purpose = picture_purpose({width, height});
    const auto allocate = [&](uint64_t bytes) {
        return context.allocate(bytes, gpu::Memory::kDevice, purpose);
    };
    const uint64_t pixels = static_cast<uint64_t>(width) * height;
    const gpu::Groups beams = beam_groups(visibility.tiles());
    SCREE_ASSIGN(visibility.gbuffer_, allocate(pixels * 4 * sizeof(uint32_t)));
    SCREE_ASSIGN(visibility.sunlight_, allocate(pixels * sizeof(float)));
    SCREE_ASSIGN(visibility.starts_,
                 allocate(uint64_t{beams.x} * beams.y * kBeamTilesInGroup * sizeof(float)));
    return visibility;
}

gpu::Groups Visibility::tiles() const { return tiles_of(rect_.width, rect_.height); }

FrameSetup Visibility::frame_for(const Camera& camera, Vec3 sun) const {
    const Camera::Axes axes = camera.axes();
    const bool orthographic = camera.orthographic > 0;
    const double span =
        orthographic ? camera.orthographic : 2 * std::tan(camera.fov * std::numbers::pi / 360);
    Int3 eye_cell;
    for (int axis = 0; axis < 3; ++axis) {
        eye_cell[axis] = static_cast<int32_t>(
            std::clamp<double>(std::floor(camera.position[axis]), -kMaxCoordinate, kMaxCoordinate));
    }
    return {.gbuffer = gbuffer_.address(),
            .sunlight = sunlight_.address(),
            .starts = starts_.address(),
            .eye_cell = eye_cell,
            .eye_offset = to_floats(camera.position - to_vec3(eye_cell)),
            .forward = to_floats(axes.forward),
            .right = to_floats(axes.right * (span / whole_.height)),
            .down = to_floats(axes.up * (-span / whole_.height)),
            .sun = to_floats(normalize(sun)),
            .orthographic = orthographic ? 1U : 0U,
            .width = rect_.width,
            .height = rect_.height,
            .first_x = rect_.x,
            .first_y = rect_.y,
            .whole_width = whole_.width,
            .whole_height = whole_.height,
            .jitter_x = 0.5F,
            .jitter_y = 0.5F,
            .detail = 1};
}

void Visibility::trace_view(gpu::Commands& commands, const WorldRef& world, bool with_sun) const {
    commands.pass("rays");
    const FrameArgs args{world};
    commands.dispatch(render_shaders::kBeam, args, beam_groups(tiles()));
    commands.dispatch(with_sun ? render_shaders::kPrimarySun : render_shaders::kPrimary, args, tiles());
}

}  // namespace scree
