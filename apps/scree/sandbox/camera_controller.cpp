#include "sandbox/camera_controller.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace scree::sandbox {
namespace {

constexpr double kRadiansPerPixel = 0.004;
constexpr double kMaxPitch = std::numbers::pi / 2 - 0.01;
constexpr double kSecondsToCross = 5;  // The time to fly along the world's diagonal.
constexpr double kSlowestSpeed = 20;
constexpr double kHurry = 3;
constexpr double kEaseSeconds = 0.07;
constexpr double kZoomPerNotch = 0.88;
constexpr double kNearestPivot = 2;
constexpr double kFarthestPivot = 100'000;
constexpr Vec3 kUp{0, 1, 0};

}  // namespace

CameraController::CameraController(const Camera& start, const Box& bounds, bool orbiting)
    : camera_(start),
      home_(start),
      orbiting_(orbiting),
      cells_per_second_(std::max(length(to_vec3(bounds.size())) / kSecondsToCross, kSlowestSpeed)) {}

void CameraController::toggle_orbit(World& world) {
    orbiting_ = !orbiting_;
    if (orbiting_) pivot_ = world.cast(std::array{camera_.ray(0.5, 0.5, 1)});
}

void CameraController::rescale(double factor) {
    for (Camera* camera : {&camera_, &home_}) {
        camera->position = camera->position * factor;
        camera->look_at = camera->look_at * factor;
        camera->orthographic *= factor;
    }
    cells_per_second_ *= factor;
}

void CameraController::poll() {
    if (!pivot_ || !pivot_->ready()) return;
    if (const auto& hits = pivot_->wait(); hits && hits->front()) {
        const double reach = std::max(hits->front()->distance, kNearestPivot);
        camera_.look_at = camera_.position + camera_.axes().forward * reach;
    }
    pivot_.reset();
}

void CameraController::move(Vec3 by) {
    camera_.position = camera_.position + by;
    camera_.look_at = camera_.look_at + by;
}

void CameraController::travel(const Input& input, double seconds) {
    const auto axis = [&](Key more, Key less) {
        return (input.down(more) ? 1.0 : 0.0) - (input.down(less) ? 1.0 : 0.0);
    };
    const Camera::Axes axes = camera_.axes();
    const bool level = orbiting_ || camera_.orthographic > 0;
    const Vec3 ahead = level ? cross(kUp, axes.right) : axes.forward;
    Vec3 wish = ahead * (axis(Key::kW, Key::kS) + axis(Key::kUp, Key::kDown)) +
                axes.right * (axis(Key::kD, Key::kA) + axis(Key::kRight, Key::kLeft)) +
                kUp * axis(Key::kE, Key::kQ);
    if (input.down(Key::kControl) || input.down(Key::kAlt)) wish = {};
    if (length(wish) > 0)
        wish = normalize(wish) * (cells_per_second_ * (input.down(Key::kShift) ? kHurry : 1));
    velocity_ = wish + (velocity_ - wish) * std::exp(-seconds / kEaseSeconds);
    // A camera that truly stops lets the picture's antialiasing settle.
    if (length(wish) == 0 && length(velocity_) < cells_per_second_ / 100) velocity_ = {};
    move(velocity_ * seconds);
}

void CameraController::turn(Point pixels) {
    if (pixels == Point{}) return;
    const Camera::Axes axes = camera_.axes();
    const bool vertical = std::abs(axes.forward.y) > 1 - 1e-9;
    const Vec3 heading = vertical ? cross(kUp, axes.right) : axes.forward;
    const double yaw = std::atan2(heading.x, -heading.z) + pixels.x * kRadiansPerPixel;
    const double pitch =
        std::clamp(std::asin(std::clamp(axes.forward.y, -1.0, 1.0)) - pixels.y * kRadiansPerPixel, -kMaxPitch,
                   kMaxPitch);
    const Vec3 sight =
        Vec3{std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)} * distance();
    camera_.up = kUp;
    if (orbiting_) {
        camera_.position = camera_.look_at - sight;
    } else {
        camera_.look_at = camera_.position + sight;
    }
}

void CameraController::drag(const Input& input, Key button, int height) {
    if (button == Key::kMouseMiddle || input.down(Key::kControl)) {
        pan(input.motion(), height);
    } else {
        turn(input.motion());
    }
}

void CameraController::pan(Point pixels, int height) {
    const double cells_high = camera_.orthographic > 0
                                  ? camera_.orthographic
                                  : 2 * distance() * std::tan(camera_.fov * std::numbers::pi / 360);
    const Camera::Axes axes = camera_.axes();
    move((axes.up * pixels.y - axes.right * pixels.x) * (cells_high / height));
}

void CameraController::zoom(double notches, const Ray& pointed) {
    if (notches == 0) return;
    const auto scaled = [&](double size) {
        return std::clamp(size * std::pow(kZoomPerNotch, notches), kNearestPivot, kFarthestPivot);
    };
    if (camera_.orthographic > 0) {
        camera_.orthographic = scaled(camera_.orthographic);
    } else if (orbiting_) {
        camera_.position = camera_.look_at - camera_.axes().forward * scaled(distance());
    } else {
        move(pointed.direction * (notches * cells_per_second_ / 5));
    }
}

}  // namespace scree::sandbox
