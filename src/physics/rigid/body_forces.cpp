// What games, explosions and characters do to bodies.
#include "physics/rigid/bodies.h"
#include "physics/rigid/rigid_state.h"

namespace scree::physics {
namespace {

/// `turning` is an angular impulse about the center of mass.
void give_impulse(Body& body, const BodyFrame& frame, Vec3 impulse, Vec3 turning) {
    const double inverse_mass = 1 / frame.shape->mass_of(body);
    const Vec3f spin = frame.inverse_inertia(body) * to_vec3f(at_most(turning * inverse_mass, 1e15));
    body.velocity = at_most(body.velocity + impulse * inverse_mass, kMaxSpeed);
    body.spin = at_most(body.spin + to_vec3(spin), kMaxSpin);
}

Vec3 moment_of(const PushBody& command, const BodyFrame& frame) {
    const Vec3 arm = command.point ? *command.point - frame.mass_center() : Vec3{};
    return command.angular + cross(arm, command.linear);
}

}  // namespace

Vec3 blast_kick(Vec3 center, double radius, Vec3 point) {
    // The ground reflects a blast, so it lifts as well. The speed grows as the root of the radius, so that
    // the distance of a throw grows as the radius does.
    constexpr double kLift = 0.6;
    constexpr double kSpeedAtRadiusOne = 24;
    const Vec3 apart = point - center;
    const double distance = std::sqrt(dot(apart, apart));
    if (distance >= 2 * radius) return {};
    const Vec3 way = apart * (1 / (distance + 1e-9)) + kUpward * kLift;
    return way * (kSpeedAtRadiusOne * std::sqrt(radius / dot(way, way)) * (1 - distance / (2 * radius)));
}

void Bodies::blast(Vec3 center, double radius) {
    // A body with this much mass behind each cell of its surface flies as a person does.
    constexpr double kKilogramsPerFace = 1;
    // No crumb flies more than this many times as fast as a person would at the center.
    constexpr double kMaxSpeedRatio = 1.5;
    const Aabb reach = Aabb{center, center}.grown(2 * radius);
    for (int32_t i = 0; i < std::ssize(frames_); ++i) {
        const BodyFrame& frame = frames_[i];
        BodyState& body = state_.bodies[i];
        if (!reach.touches(frame.bounds) || body.kinematic) continue;
        Vec3 impulse;
        Vec3 turning;
        frame.hull().for_each_probe([&](Vec3f probe) {
            const Vec3f arm = frame.turn * probe;
            const Vec3 kick = blast_kick(center, radius, frame.position + to_vec3(arm));
            impulse = impulse + kick;
            turning = turning + cross(to_vec3(arm - frame.to_mass), kick);
        });
        if (impulse == Vec3{}) continue;
        const double most =
            kMaxSpeedRatio * length(blast_kick(center, radius, center)) * frame.shape->mass_of(body);
        const double scale =
            std::min(frame.hull().area_per_probe() * kKilogramsPerFace, most / length(impulse));
        wake_island(state_, i);
        give_impulse(body, frame, impulse * scale, turning * scale);
    }
}

void apply(const PushBody& command, const BodyFrame& frame, Body& body) {
    if (body.kinematic) return;
    body.asleep = false;
    if (command.is_impulse) give_impulse(body, frame, command.linear, moment_of(command, frame));
}

void Bodies::apply(const PushBody& command) {
    // So that their sums fit a float.
    constexpr double kMaxForce = 1e15;
    const int32_t index = index_of(command.id);
    if (index == kNoBody || state_.bodies[index].kinematic) return;
    BodyState& body = state_.bodies[index];
    wake_island(state_, index);
    physics::apply(command, frames_[index], body);
    if (command.is_impulse) return;
    body.force = at_most(body.force + command.linear, kMaxForce);
    body.torque = at_most(body.torque + moment_of(command, frames_[index]), kMaxForce);
}

void Bodies::bump(BodyId id, Vec3 point, Vec3 velocity) {
    const int32_t index = index_of(id);
    if (index == kNoBody || state_.bodies[index].kinematic || velocity == Vec3{}) return;
    BodyState& body = state_.bodies[index];
    const BodyFrame& frame = frames_[index];
    // What is light goes no faster than a brisk walk for it.
    const Vec3 impulse = at_most(velocity * kPlayerKilograms, 0.5 * kWalkSpeed * frame.shape->mass_of(body));
    wake_island(state_, index);
    give_impulse(body, frame, impulse, cross(level_part(point - frame.mass_center()), impulse));
}

void Bodies::weigh_down(int32_t index, Vec3 point, bool character_moved) {
    BodyState& body = state_.bodies[index];
    const auto holds = [&](const JointState& joint) {
        return joint.body_a == index || joint.body_b == index;
    };
    if (body.kinematic || !(body.wet || std::ranges::any_of(state_.joints, holds))) return;
    if (character_moved) wake_island(state_, index);
    if (body.asleep) return;
    // The solver does not know of the character's inertia, so a light body would shoot away under all of it.
    const Vec3 weight =
        kUpward * (-kGravity * std::min(kPlayerKilograms, frames_[index].shape->mass_of(body)));
    body.force = body.force + weight;
    body.torque = body.torque + cross(point - frames_[index].mass_center(), weight);
}

}  // namespace scree::physics
