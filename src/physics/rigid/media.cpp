#include "physics/rigid/media.h"

#include <numbers>

#include "physics/rigid/collision/terrain_contacts.h"

namespace scree::physics {
namespace {

// In kg for each cell.
constexpr auto kPowderCellMass = static_cast<float>(1600 * kCubicMetersPerCell);

/// The forces of liquid on one body. Positions count from the terrain's origin.
class LiquidForces {
public:
    LiquidForces(const BodyFrame& body, float mass, const TerrainView& terrain, std::optional<double> level)
        : body_(body),
          mass_(mass),
          terrain_(terrain),
          position_(to_vec3f(body.position - to_vec3(terrain.origin()))),
          surface_(level ? static_cast<float>(*level - body.position.y) : -INFINITY) {}

    void apply(const MaterialTable& materials, bool is_bailed, MediumEffect& effect);

private:
    /// Liquid of a density of 1: in cells of mass.
    struct Sum {
        Vec3f force;
        Vec3f torque;
    };

    void add(Sum& sum, Vec3f arm, Vec3f force) const {
        sum.force += force;
        sum.torque += cross(arm - body_.to_mass, force);
    }
    [[nodiscard]] float share_under(float y, float height) const {
        return std::clamp((surface_ - y) / height + 0.5F, 0.0F, 1.0F);
    }
    [[nodiscard]] float share_in_waterplane(float y, float height) const {
        return share_under(y - 0.5F, height) - share_under(y + 0.5F, height);
    }
    [[nodiscard]] Vec3f way_into_enclosure() const;
    void add_volume();
    void add_hollows(bool is_bailed);
    void add_patch(const WettedShape::Patch& patch);

    const BodyFrame& body_;
    float mass_;
    const TerrainView& terrain_;
    Vec3f position_;
    float surface_;  ///< Above the body's position.
    Sum lift_;       ///< In cells of displaced liquid.
    Sum drag_;
    float submerged_ = 0;
    float waterplane_ = 0;  ///< What it displaces more, if the surface is a cell higher.
    float resistance_ = 0;  ///< The drag for each unit of speed.
    float wet_area_ = 0;
    Vec3f enclosed_area_;  ///< The sum of the outward normals over the area that enclosed liquid wets.
    Vec3f current_;        ///< Summed over that area.
    std::array<float, kMaterialIdCount> areas_{};
};

void LiquidForces::add_volume() {
    const Vec3f upward = absolute(transpose(body_.turn).y);
    for (const VolumeSample& sample : body_.hull().volume_samples()) {
        const Vec3f arm = body_.turn * sample.center;
        const float height = length(times_each(sample.size, upward));
        const float under = sample.volume * share_under(arm.y, height);
        submerged_ += under;
        waterplane_ += share_in_waterplane(arm.y, height) * sample.volume;
        add(lift_, arm, {0, under, 0});
    }
}

/// A hollow lifts where it is dry under the surface, and weighs where it is wet above it.
void LiquidForces::add_hollows(bool is_bailed) {
    const WettedShape& shape = body_.hull().wetted_shape();
    for (const auto& [center, volume] : shape.hollows) {
        const Vec3f arm = body_.turn * center;
        const float wet = !is_bailed && terrain_.is_liquid(position_ + arm) ? 1 : 0;
        add(lift_, arm, {0, volume * (share_under(arm.y, shape.hollow_side) - wet), 0});
        waterplane_ += share_in_waterplane(arm.y, shape.hollow_side) * volume * (1 - wet);
    }
}

/// Liquid that runs into a face presses on it with its dynamic pressure.
void LiquidForces::add_patch(const WettedShape::Patch& patch) {
    // The liquid at the face itself has been slowed already.
    constexpr float kUpstream = 3;
    const Vec3f arm = body_.turn * patch.center;
    const Vec3f normal = body_.turn * patch.normal;
    if (!terrain_.is_liquid(position_ + arm + normal * 1.25F)) return;
    const Current current = terrain_.current_at(position_ + arm + normal * kUpstream);
    wet_area_ += patch.area;
    if (terrain_.current_at(position_ + arm + normal * 1.25F).enclosed) enclosed_area_ += normal * patch.area;
    areas_[current.liquid] += patch.area;
    current_ += to_vec3f(current.velocity) * patch.area;
    // What lies on it above the surface is at least a cell deep.
    if (normal.y > 0 && arm.y > surface_ && body_.hull().wetted_shape().hollows.empty())
        add(lift_, arm, normal * (-patch.area * normal.y));
    const Vec3f relative = to_vec3f(current.velocity) - body_.velocity - cross(body_.spin, arm);
    const float closing = -dot(relative, normal);
    if (closing <= 0) return;
    resistance_ += patch.area * length(relative);
    add(drag_, arm, normal * (-patch.area * closing * length(relative)));
}

/// A body that lies wholly inside takes no more room by moving, so air must be behind it.
Vec3f LiquidForces::way_into_enclosure() const {
    if (length(enclosed_area_) < 1) return {};
    Vec3f aired_area;
    for (const WettedShape::Patch& patch : body_.hull().wetted_shape().patches) {
        const Vec3f normal = body_.turn * patch.normal;
        const Vec3f beyond = position_ + body_.turn * patch.center + normal * 1.25F;
        if (!terrain_.is_liquid(beyond) && !terrain_.is_solid(beyond) && !terrain_.is_powder(beyond))
            aired_area += normal * patch.area;
    }
    const Vec3f way = direction_of(enclosed_area_);
    return dot(aired_area, way) < -0.5F * length(enclosed_area_) ? way : Vec3f{};
}

void LiquidForces::apply(const MaterialTable& materials, bool is_bailed, MediumEffect& effect) {
    // Eddies and waves take this share of a submerged body's speed through the liquid in a tick.
    constexpr float kDragShare = 0.0645F;
    // As a multiple of its weight, so that a balloon does not shoot out.
    constexpr float kMaxLift = 4;
    constexpr float kCalmSpeed = 2;
    add_volume();
    add_hollows(is_bailed);
    for (const WettedShape::Patch& patch : body_.hull().wetted_shape().patches) add_patch(patch);
    if (submerged_ == 0 && wet_area_ == 0) return;
    const auto id =
        static_cast<MaterialId>(std::max_element(areas_.begin() + 1, areas_.end()) - areas_.begin());
    const Material* liquid = areas_[id] > 0 ? materials.find(id) : nullptr;
    const auto cell_mass =
        static_cast<float>((liquid != nullptr ? liquid->density : 1000) * kCubicMetersPerCell);

    // The surface is known only to the cell, and a body that followed each step of it would bob for ever.
    const float doubt = std::abs(body_.velocity.y) < kCalmSpeed ? 0.45F * waterplane_ : 0;
    lift_.force.y += std::clamp(mass_ / cell_mass - lift_.force.y, -doubt, doubt);
    const float lift = lift_.force.y * cell_mass / mass_;
    const float weight = cell_mass * kGravityF * (std::abs(lift) > kMaxLift ? kMaxLift / std::abs(lift) : 1);
    // Taken implicitly, drag never turns a light body round.
    const float drag = cell_mass * mass_ / (mass_ + 2 * resistance_ * cell_mass * kTickSecondsF);
    const float afloat = std::clamp(lift, 0.0F, 1.0F);
    const float slowing =
        kDragShare * std::max(submerged_ / static_cast<float>(body_.shape->volume), 0.7F * afloat);
    effect.kept *= 1 - slowing;
    effect.force = lift_.force * weight + drag_.force * drag +
                   current_ * (mass_ * slowing * afloat / kTickSecondsF / std::max(wet_area_, 1.0F));
    effect.torque = lift_.torque * weight + drag_.torque * drag;
    effect.wet = true;
    effect.blocked = way_into_enclosure();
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

std::optional<double> liquid_level_at(const BodyFrame& body, const Colliders& colliders) {
    constexpr float kSlant = std::numbers::sqrt2_v<float> / 2;
    constexpr std::array<Vec3f, 4> kWays{{{1, 0, 0}, {0, 0, 1}, {kSlant, 0, kSlant}, {kSlant, 0, -kSlant}}};
    std::array<Vec3, 2 * kWays.size()> places;
    for (size_t i = 0; i < places.size(); ++i) {
        const Vec3f way = kWays[i % kWays.size()] * (i >= kWays.size() ? -1.0F : 1.0F);
        const Vec3f outline = body.turn * body.hull().support_point(transpose(body.turn) * way);
        places[i] = body.position + to_vec3(outline + way * 1.25F);
    }
    return colliders.liquid_level(places, body.bounds.low.y, body.bounds.high.y);
}

MediumEffect medium_effect(const BodyFrame& body, float mass, bool is_bailed, const TerrainView& terrain,
                           const Colliders& colliders, const MaterialTable& materials) {
    MediumEffect effect;
    if (terrain.has_liquid())
        LiquidForces(body, mass, terrain, liquid_level_at(body, colliders))
            .apply(materials, is_bailed, effect);
    if (terrain.has_powder()) add_ploughing(body, mass, terrain, effect);
    return effect;
}

}  // namespace scree::physics
