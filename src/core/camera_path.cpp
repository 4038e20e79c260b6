#include <scree/camera_path.h>

#include <cmath>
#include <numbers>

#include "core/try.h"

namespace scree {
namespace {

/// The slope at a key between two stretches. A weighted harmonic mean, as in Fritsch and Butland's monotone
/// cubic, keeps the curve from swinging past a key.
double slope_between(double rise_before, double span_before, double rise_after, double span_after) {
    if (rise_before * rise_after <= 0) return 0;
    const double before = 2 * span_after + span_before;
    const double after = span_after + 2 * span_before;
    return (before + after) / (before * span_before / rise_before + after * span_after / rise_after);
}

/// The curve of one of a camera's numbers, between the keys `next - 1` and `next`.
template <class Number>
double curve_at(const std::vector<CameraKey>& keys, size_t next, double time, Number number) {
    const auto rise = [&](size_t to) { return number(keys[to].camera) - number(keys[to - 1].camera); };
    const auto span = [&](size_t to) { return keys[to].time - keys[to - 1].time; };
    const auto slope = [&](size_t key) {
        if (key == 0 || key + 1 == keys.size()) return rise(next) / span(next);
        return slope_between(rise(key), span(key), rise(key + 1), span(key + 1));
    };
    const double t = (time - keys[next - 1].time) / span(next);
    const double bend = span(next) * t * (1 - t) * (slope(next - 1) * (1 - t) - slope(next) * t);
    return number(keys[next - 1].camera) + rise(next) * t * t * (3 - 2 * t) + bend;
}

}  // namespace

Result<> CameraPath::check() const {
    for (size_t index = 0; index < keys.size(); ++index) {
        const CameraKey& key = keys[index];
        if (!std::isfinite(key.time) || (index > 0 && key.time <= keys[index - 1].time)) {
            return fail("the times of a camera's keys must be finite, and rise");
        }
        SCREE_TRY(key.camera.check());
    }
    return {};
}

Camera CameraPath::at(double time) const {
    const size_t next = std::ranges::upper_bound(keys, time, {}, &CameraKey::time) - keys.begin();
    if (next == 0) return keys.at(0).camera;
    Camera camera = keys[next - 1].camera;
    if (next == keys.size()) return camera;
    for (Vec3 Camera::* point : {&Camera::position, &Camera::look_at, &Camera::up}) {
        for (int axis = 0; axis < 3; ++axis) {
            (camera.*point)[axis] =
                curve_at(keys, next, time, [&](const Camera& key) { return (key.*point)[axis]; });
        }
    }
    const auto follow = [&](double Camera::* number) {
        camera.*number = curve_at(keys, next, time, [&](const Camera& key) { return key.*number; });
    };
    follow(&Camera::fov);
    follow(&Camera::aperture);
    // There is nothing between perspective and none, so that change is a cut.
    if (camera.orthographic > 0 && keys[next].camera.orthographic > 0) follow(&Camera::orthographic);
    return camera;
}

Camera orbited(const Camera& camera, double degrees) {
    if (degrees == 0) return camera;
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    const auto turn = [&](Vec3 v) { return Vec3{v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine}; };
    Camera turned = camera;
    turned.position = camera.look_at + turn(camera.position - camera.look_at);
    // The picture's own up, so that a view from straight above turns too.
    turned.up = turn(camera.axes().up);
    return turned;
}

}  // namespace scree
