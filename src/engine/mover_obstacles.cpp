#include "engine/mover_obstacles.h"

#include "physics/rigid/bailing.h"

namespace scree {
namespace {

std::optional<Obstacle::Sweep> sweep_of(const BodyState& body, const physics::BodyFrame& frame, Vec3 origin,
                                        const physics::Colliders& colliders) {
    // In cells a second. The flow field moves the liquid that a slower body covers in time.
    constexpr double kLeastSpeed = 7.5;
    // By then the field has moved all that a bailed hull covers, but for pockets that it has cut off.
    constexpr uint32_t kTicksBeforeEjecting = 8;
    if (body.asleep) return std::nullopt;
    const bool ejects =
        physics::is_bailed(body) && body.bailing_ticks + kTicksBeforeEjecting < physics::kJustPlaced;
    // The cells around a kinematic body are not read.
    const bool sweeps = length(body.velocity) + length(body.spin) * frame.hull().radius() >= kLeastSpeed &&
                        (body.kinematic || colliders.has_liquid(frame.reach(body, 1).cells()));
    if (!sweeps && !ejects) return std::nullopt;
    return Obstacle::Sweep{
        (body.velocity + cross(body.spin, origin - frame.mass_center())) * physics::kTickSeconds,
        body.spin * physics::kTickSeconds, !frame.hull().wetted_shape().hollows.empty(), ejects};
}

Obstacle body_obstacle(const physics::PhysicsWorld& movers, size_t index) {
    const BodyState& body = movers.state().bodies[index];
    const physics::BodyFrame& frame = movers.bodies().frame(index);
    const Vec3 origin = movers.bodies().world_from_model(index).to_world({});
    Obstacle obstacle{.origin = origin,
                      .rotation = body.rotation,
                      .displaces = !body.asleep,
                      .sweep = sweep_of(body, frame, origin, movers.colliders())};
    if (!physics::is_bailed(body)) return obstacle;
    std::shared_ptr<const Model>& plugged = frame.shape->plugged;
    if (!plugged) {
        plugged = std::make_shared<const Model>(
            physics::with_plugged_hollows(*body.model, *frame.shape, Cell::of(kPlugMaterial)));
    }
    obstacle.plugged = plugged;
    return obstacle;
}

}  // namespace

std::vector<Obstacle> obstacles_of(const physics::PhysicsWorld& movers, const Box& bounds) {
    const MoverState& state = movers.state();
    std::vector<Obstacle> obstacles;
    obstacles.reserve(state.bodies.size() + state.characters.size() + 1);
    for (size_t i = 0; i < state.bodies.size(); ++i) obstacles.push_back(body_obstacle(movers, i));
    const auto add_cylinder = [&](const auto& one) {
        if (!is_finite(one.position) ||
            intersect(physics::extent_of(one.position, one.desc).cells(), bounds).empty())
            return;
        // A diver displaces nothing, or its eyes would be in a bubble.
        const double wet =
            one.resting ? 0 : physics::wet_share_of(one.position, one.desc, movers.colliders());
        // A little thinner, so that it does not dig into the sand that it leans on.
        obstacles.push_back({.origin = one.position,
                             .radius = one.desc.radius - 0.25,
                             .height = one.desc.height,
                             .displaces = wet > 0 && wet < kEyeHeight / kPlayerHeight});
    };
    if (state.player) add_cylinder(*state.player);
    std::ranges::for_each(state.characters, add_cylinder);
    return obstacles;
}

}  // namespace scree
