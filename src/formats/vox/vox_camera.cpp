// The format's specification only names the keys of an rCAM chunk. Their meaning here is the one that the
// comments of opengametools' ogt_vox.h give: the camera orbits its focus, at the distance of its radius.
#include "formats/vox/vox_camera.h"

#include <scree/movers.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/try.h"

namespace scree::io {
namespace {

/// Versions of the editor give an unused slot a radius of 0 or 1.
bool is_unused(const VoxCameraSlot& slot) {
    return !slot.damaged && slot.focus == Vec3{} && slot.degrees == Vec3{} && slot.radius <= 1;
}

Result<Camera> camera_of(const VoxCameraSlot& slot, Long3 origin) {
    if (slot.damaged || slot.radius < 0) return fail("its chunk is damaged");
    const bool parallel = slot.mode == "orth" || slot.mode == "iso";
    if (!parallel && !slot.mode.empty() && slot.mode != "pers" && slot.mode != "free")
        return fail("Scree does not draw its projection, '{:.20}'", slot.mode);

    // With no angles it looks along -z, at the front. A negative pitch looks down, and yaw is
    // counterclockwise from above.
    const Vec3 radians = slot.degrees * (std::numbers::pi / 180);
    const auto turned = [&](Vec3 direction) {
        return Rotation::about({0, 1, 0}, radians.y) *
               (Rotation::about({1, 0, 0}, radians.x) * (Rotation::about({0, 0, 1}, radians.z) * direction));
    };
    const Vec3 forward = turned({0, 0, -1});
    const Vec3 focus{slot.focus.x - static_cast<double>(origin.x),
                     slot.focus.z - static_cast<double>(origin.y),
                     -slot.focus.y - static_cast<double>(origin.z)};
    Camera camera{.position = focus - forward * slot.radius,
                  .look_at = slot.radius > 0 ? focus : focus + forward,
                  .up = turned({0, 1, 0}),
                  .fov = slot.fov};
    // A level camera keeps the vertical as its up, so that it stays level when a path moves it.
    if (slot.degrees.z == 0 && camera.up.y > 0.01) camera.up = {0, 1, 0};
    SCREE_TRY(camera.check());
    if (parallel) {
        // The radius is the zoom: the picture is as high as a perspective one is at the focus.
        camera.orthographic = 2 * std::max(slot.radius, 1.0) * std::tan(slot.fov * std::numbers::pi / 360);
    }
    return camera;
}

}  // namespace

std::vector<VoxCamera> stored_cameras(const VoxFile& file, Long3 origin) {
    std::vector<VoxCamera> cameras;
    for (const auto& [number, slot] : file.cameras) {
        if (!is_unused(slot)) cameras.push_back({number, camera_of(slot, origin)});
    }
    return cameras;
}

}  // namespace scree::io
