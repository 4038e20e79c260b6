#include "sandbox/player_input.h"

#include <algorithm>
#include <cmath>

namespace scree::sandbox::player_input {

bool walking(Engine& engine) {
    const std::optional<Player>& player = engine.physics().player();
    return player && player->view != PlayerView::kScene;
}

Result<> land(Engine& engine, const CameraController& camera_controller) {
    const Ray sight = camera_controller.camera().ray(0.5, 0.5, 1);
    SCREE_ASSIGN(const auto cell, engine.world().cast(std::span(&sight, 1)).wait());
    SCREE_ASSIGN(const auto surface, engine.smooth().cast(sight).wait());
    double distance = cell.front() ? cell.front()->distance : 0;
    if (surface && (distance == 0 || surface->distance < distance)) distance = surface->distance;
    Vec3 point = sight.origin + sight.direction * std::max(distance - 2 * kPlayerRadius, 0.0);
    const Box& bounds = engine.world().bounds();
    for (int axis = 0; axis < 3; ++axis) {
        const double margin = std::min(kPlayerRadius, bounds.size()[axis] / 2.0);
        point[axis] = std::clamp(point[axis], bounds.min[axis] + margin, bounds.max[axis] - margin);
    }
    SCREE_ASSIGN(point, engine.ground_below(point));
    const double yaw = std::atan2(sight.direction.x, -sight.direction.z);
    std::optional<Player>& player = engine.physics().player();
    player = Player{.position = point,
                    .yaw = yaw,
                    .pitch = -0.25,
                    .view = PlayerView::kThirdPerson,
                    .lamp = player && player->lamp};
    return {};
}

void take_off(Engine& engine, CameraController& camera_controller) {
    camera_controller.fly_from(engine.physics().camera());
    engine.physics().player()->view = PlayerView::kScene;
    engine.physics().steer(std::nullopt);
}

void switch_view(Engine& engine) {
    PlayerView& view = engine.physics().player()->view;
    view = view == PlayerView::kFirstPerson ? PlayerView::kThirdPerson : PlayerView::kFirstPerson;
}

void steer(Engine& engine, const Input* input) {
    const auto down = [&](Key key) {
        return input != nullptr && !input->down(Key::kControl) && input->down(key);
    };
    const auto either = [&](Key one, Key other) { return down(one) || down(other) ? 1.0 : 0.0; };
    const Steering steering{.forward = either(Key::kW, Key::kUp) - either(Key::kS, Key::kDown),
                            .right = either(Key::kD, Key::kRight) - either(Key::kA, Key::kLeft),
                            .run = down(Key::kShift),
                            .jump = down(Key::kSpace) || down(Key::kE),
                            .dive = down(Key::kQ)};
    // The scene's route goes on while no key is held.
    const bool held = steering.forward != 0 || steering.right != 0 || steering.jump || steering.dive;
    engine.physics().steer(held ? std::optional(steering) : std::nullopt);
}

void turn(Engine& engine, Point pixels) {
    constexpr double kRadians = 0.004;
    constexpr double kSteepest = 1.55;
    Player& player = *engine.physics().player();
    player.yaw += pixels.x * kRadians;
    player.pitch = std::clamp(player.pitch - pixels.y * kRadians, -kSteepest, kSteepest);
}

}  // namespace scree::sandbox::player_input
