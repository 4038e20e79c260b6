#include "physics/rigid/media.h"

#include <numbers>

#include "physics/rigid/collision/terrain_contacts.h"

namespace scree::physics {
namespace {

// In kg for each cell.
constexpr auto kLiquidCellMass = static_cast<float>(1000 * kCubicMetersPerCell);
constexpr auto kPowderCellMass = static_cast<float>(1600 * kCubicMetersPerCell);

/// From its axis, and from the cells beside its outline: liquid does not flow into a body.
std::optional<double> liquid_level_at(const BodyFrame& body, const Colliders& colliders) {
    constexpr float kSlant = std::numbers::sqrt2_v<float> / 2;
    constexpr std::array<Vec3f, 4> kWays{{{1, 0, 0}, {0, 0, 1}, {kSlant, 0, kSlant}, {kSlant, 0, -kSlant}}};
    std::array<Vec3, 2 * kWays.size() + 1> places{body.position};
    for (size_t i = 1; i < places.size(); ++i) {
        const Vec3f way = kWays[i % kWays.size()] * (i > kWays.size() ? -1.0F : 1.0F);
        const Vec3f outline = body.turn * body.hull().support_point(transpose(body.turn) * way);
        places[i] = body.position + to_vec3(outline + way * 1.25F);
    }
    return colliders.liquid_level(places, body.bounds.low.y, body.bounds.high.y);
}

void add_buoyancy(const BodyFrame& body, float mass, double level, MediumEffect& effect) {
    // Liquid takes this share of a submerged body's speed in a tick.
    constexpr float kLiquidDragShare = 0.0645F;
    // As a multiple of its weight, so that a balloon does not shoot out.
    constexpr float kMaxLift = 4;
    const auto surface = static_cast<float>(level - body.position.y);
    const Vec3f upward = absolute(transpose(body.turn).y);
    float volume = 0;
    Vec3f moment;
    for (const VolumeSample& sample : body.hull().volume_samples()) {
        const Vec3f arm = body.turn * sample.center;
        const float height = length(times_each(sample.size, upward));
        const float under = sample.volume * std::clamp((surface - arm.y) / height + 0.5F, 0.0F, 1.0F);
        volume += under;
        moment += (arm - body.to_mass) * under;
    }
    if (volume == 0) return;
    const float lift = std::min(volume * kLiquidCellMass / mass, kMaxLift);
    effect.force = {0, lift * mass * kGravityF, 0};
    effect.torque = cross(moment * (1 / volume), effect.force);
    // What floats high is slowed by the waves that it makes.
    const float wet_share = volume / static_cast<float>(body.shape->volume);
    effect.kept *= 1 - kLiquidDragShare * std::max(wet_share, 0.7F * std::min(lift, 1.0F));
    effect.wet = true;
}

/// The body shares its momentum with the powder that it sweeps up.
void add_ploughing(const BodyFrame& body, float mass, const TerrainView& terrain, MediumEffect& effect) {
    // Powder resists with more than its inertia, because its grains rub on each other.
    constexpr float kResistance = 1.5F;
    if (length(body.velocity) + length(body.spin) * body.hull().radius() < kPloughSpeed) return;
    const Vec3f position = to_vec3f(body.position - to_vec3(terrain.origin()));
    float swept = 0;
    body.hull().for_each_probe([&](Vec3f probe) {
        const Vec3f arm = body.turn * probe;
        const Vec3f path = (body.velocity + cross(body.spin, arm)) * kTickSecondsF;
        if (terrain.is_powder(position + arm + path)) swept += length(path);
    });
    effect.kept *= mass / (mass + swept * body.hull().area_per_probe() * kPowderCellMass * kResistance);
}

}  // namespace

MediumEffect medium_effect(const BodyFrame& body, float mass, const TerrainView& terrain,
                           const Colliders& colliders) {
    MediumEffect effect;
    if (terrain.has_liquid()) {
        if (const std::optional<double> level = liquid_level_at(body, colliders))
            add_buoyancy(body, mass, *level, effect);
    }
    if (terrain.has_powder()) add_ploughing(body, mass, terrain, effect);
    return effect;
}

}  // namespace scree::physics
