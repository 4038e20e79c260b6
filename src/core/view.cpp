#include <scree/view.h>

#include <cmath>
#include <numbers>

#include "core/for_each.h"
#include "core/try.h"

namespace scree {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

}  // namespace

Result<> Camera::check() const {
    if (!is_finite(position) || !is_finite(look_at) || !is_finite(up)) {
        return fail("the camera's position, look_at and up must be finite");
    }
    if (position == look_at) return fail("the camera looks at its own position; move one of the two");
    if (up == Vec3{}) return fail("the camera's up must not be [0, 0, 0]");
    if (!std::isfinite(fov) || fov <= 0 || fov >= 180) {
        return fail("the camera's fov is {}; it must be between 0 and 180", fov);
    }
    if (!std::isfinite(orthographic) || orthographic < 0) {
        return fail("the camera's orthographic height is {}; it must be above 0", orthographic);
    }
    if (!std::isfinite(aperture) || aperture < 0) {
        return fail("the camera's aperture is {}; it must be 0 or more", aperture);
    }
    return {};
}

Camera::Axes Camera::axes() const {
    const Vec3 forward = normalize(look_at - position);
    Vec3 right;
    for (const Vec3 candidate : {normalize(up), Vec3{0, 0, -1}, Vec3{0, 1, 0}}) {
        right = cross(forward, candidate);
        if (length(right) > 1e-9) break;
    }
    right = normalize(right);
    return {right, cross(right, forward), forward};
}

Ray Camera::ray(double u, double v, double aspect) const {
    const Axes frame = axes();
    const Vec3 across = frame.right * ((2 * u - 1) * aspect) + frame.up * (1 - 2 * v);
    if (orthographic > 0) return {position + across * (orthographic / 2), frame.forward};
    return {position, normalize(frame.forward + across * std::tan(fov / 2 * kRadiansPerDegree))};
}

Camera Camera::framing(const Box& box, double aspect) const {
    constexpr double kMargin = 1.06;
    Camera framed = *this;
    framed.look_at = box.center();
    framed.position = framed.look_at + Vec3{0.62, 0.56, 0.86};
    const Axes frame = framed.axes();
    const double slope = std::tan(fov / 2 * kRadiansPerDegree);
    const Vec3 size = max(to_vec3(box.size()), Vec3{1, 1, 1});
    double distance = 0;
    for_each_in({{0, 0, 0}, {2, 2, 2}}, [&](Int3 side) {
        const Vec3 corner{size.x * (side.x - 0.5), size.y * (side.y - 0.5), size.z * (side.z - 0.5)};
        const double reach =
            std::max(std::abs(dot(corner, frame.up)), std::abs(dot(corner, frame.right)) / aspect);
        distance = std::max(distance, reach * kMargin / slope - dot(corner, frame.forward));
    });
    framed.position = framed.look_at - frame.forward * distance;
    return framed;
}

Vec3 Sky::sun_direction() const {
    if (sun) return normalize(*sun);
    const double turn = (hour - 6) * 15 * kRadiansPerDegree;
    const double noon = 60 * kRadiansPerDegree;
    return {std::cos(turn), std::sin(turn) * std::sin(noon), std::sin(turn) * std::cos(noon)};
}

Sky Sky::after(double seconds) const {
    Sky later = *this;
    if (day_seconds > 0) later.hour = std::fmod(hour + 24 * seconds / day_seconds, 24);
    return later;
}

}  // namespace scree
