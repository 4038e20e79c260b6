#include "sandbox/ui/guides.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace scree::sandbox {

Vec3 Guides::in_view(Vec3 point) const {
    const Camera::Axes axes = camera_.axes();
    const Vec3 offset = point - camera_.position;
    return {dot(offset, axes.right), dot(offset, axes.up), dot(offset, axes.forward)};
}

Point Guides::projected(Vec3 seen) const {
    const double cells_high = camera_.orthographic > 0
                                  ? camera_.orthographic
                                  : 2 * seen.z * std::tan(camera_.fov * std::numbers::pi / 360);
    const double scale = area_.height / cells_high;
    return {area_.x + area_.width / 2 + seen.x * scale, area_.y + area_.height / 2 - seen.y * scale};
}

void Guides::line(Vec3 from, Vec3 to, Rgb color, double opacity) {
    constexpr double kNearPlane = 0.25;
    Vec3 closer = in_view(from);
    Vec3 farther = in_view(to);
    if (closer.z > farther.z) std::swap(closer, farther);
    if (farther.z <= kNearPlane) return;
    if (closer.z < kNearPlane)
        closer = closer + (farther - closer) * ((kNearPlane - closer.z) / (farther.z - closer.z));
    // The dark edge keeps the line visible on any color.
    canvas_.line(projected(closer), projected(farther), {}, 3.5, 0.3 * opacity);
    canvas_.line(projected(closer), projected(farther), color, 1.5, opacity);
}

void Guides::box(Vec3 low, Vec3 high, Rgb color, double opacity) {
    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 4; ++corner) {
            Vec3 from = low;
            if ((corner & 1) != 0) from[(axis + 1) % 3] = high[(axis + 1) % 3];
            if ((corner & 2) != 0) from[(axis + 2) % 3] = high[(axis + 2) % 3];
            Vec3 to = from;
            to[axis] = high[axis];
            if (from != to) line(from, to, color, opacity);
        }
    }
}

}  // namespace scree::sandbox
