#include "physics/rigid/collision/character_contacts.h"

#include <map>

#include "physics/rigid/collision/body_contacts.h"

namespace scree::physics {
namespace {

/// An upright prism with its four edges cut off.
std::shared_ptr<const BodyShape> make_prism(int width, int height) {
    Model model{*CellGrid::create({{}, {width, height, width}})};
    for_each_in(model.cells.box(), [&](Int3 cell) {
        if (width < 3 || cell.x % (width - 1) != 0 || cell.z % (width - 1) != 0)
            model.cells.set(cell, Cell::of(kStone));
    });
    return std::make_shared<const BodyShape>(*BodyShape::of(model, {}));
}

/// A character steps onto what is low and slow, so only its trunk meets that.
std::shared_ptr<const BodyShape> proxy_shape(const CharacterProxy& character, const BodyFrame& body) {
    thread_local std::map<std::pair<int, int>, std::shared_ptr<const BodyShape>> prisms;
    const bool is_fast = length(body.velocity) + length(body.spin) * body.hull().radius() > 2 * kWalkSpeed;
    const int width = std::max(static_cast<int>(2 * character.radius), 1);
    const int height = std::max(static_cast<int>(character.height - (is_fast ? 0 : character.step)), 1);
    std::shared_ptr<const BodyShape>& prism = prisms[{width, height}];
    if (!prism) prism = make_prism(width, height);
    return prism;
}

/// Whether the terrain keeps a character from giving way by `distance`. It then stops the body, as a wall
/// would.
bool is_pinned(const CharacterProxy& character, Vec3 direction, double distance, const Colliders& colliders) {
    if (direction.y < -0.7 && character.grounded) return true;
    // Otherwise it slides along the ground.
    if (character.grounded) direction.y = std::max(direction.y, 0.0);
    const Aabb extent = extent_of(character);
    const Vec3 half = (extent.high - extent.low) * 0.5;
    const Vec3 side{half.x * direction.x, half.y * direction.y, half.z * direction.z};
    for (int step = 0; step <= distance; ++step) {
        if (colliders.is_firm(cell_of(extent.low + half + side + direction * (step + 0.25)))) return true;
    }
    return false;
}

}  // namespace

Aabb extent_of(const CharacterProxy& character) {
    const Vec3 half{character.radius, 0, character.radius};
    return {character.feet - half, character.feet + half + kUpward * character.height};
}

double mass_of(const CharacterProxy& character) {
    return kPlayerKilograms * character.radius * character.radius * character.height /
           (kPlayerRadius * kPlayerRadius * kPlayerHeight);
}

CharacterContacts::CharacterContacts(std::span<CharacterProxy> characters, std::vector<SolverBody>& slots)
    : characters_(characters), slots_(slots), first_slot_(static_cast<uint32_t>(slots.size())) {
    for (const CharacterProxy& character : characters) {
        const double mass = mass_of(character);
        slots.push_back(
            {.motion = {to_vec3f(character.velocity)}, .inverse_mass = static_cast<float>(1 / mass)});
        reaches_.push_back(extent_of(character).swept(character.velocity * -kTickSeconds));
    }
}

void CharacterContacts::collide(int32_t index, const BodyFrame& body, const Aabb& reach,
                                const Colliders& colliders) {
    for (uint32_t i = 0; i < characters_.size(); ++i) {
        const CharacterProxy& character = characters_[i];
        if (!reaches_[i].touches(reach) || character.support == index) continue;
        const std::shared_ptr<const BodyShape> shape = proxy_shape(character, body);
        // What lies on its head must stay clear of its trunk, to which that would be a wall.
        constexpr double kHat = 0.25;
        const Vec3 center{character.feet.x, extent_of(character).high.y + kHat - shape->hull->half_size().y,
                          character.feet.z};
        BodyFrame& own =
            frames_.emplace_back(Body{.position = center - character.velocity * kTickSeconds}, shape);
        own.velocity = to_vec3f(character.velocity);
        const bool is_smaller = shape->volume < body.shape->volume;
        const BodyFrame& a = is_smaller ? own : body;
        const BodyFrame& b = is_smaller ? body : own;
        ContactPair& pair = pairs_.emplace_back();
        collide_bodies(a, b, pair, {}, builder_);
        if (pair.count == 0) continue;
        const std::span points = std::span(builder_.points).last(pair.count);
        // The controller lets it a little closer to a wall than its proxy would go.
        constexpr float kPlay = 0.15F;
        for (ContactPoint& point : points) {
            if (point.separation < 0 && std::abs((b.turn * point.normal).y) < 0.7F)
                point.separation = std::min(point.separation + kPlay, 0.0F);
        }
        Vec3f normal;
        for (const ContactPoint& point : points) normal += point.normal;
        const Vec3 push = to_vec3(b.turn * direction_of(normal)) * (is_smaller ? 1 : -1);
        const double travel =
            (length(body.velocity) + length(body.spin) * body.hull().radius()) * kTickSeconds;
        const bool stops_body =
            slots_[body.slot].inverse_mass > 0 && is_pinned(character, push, travel, colliders);
        own.slot = stops_body ? 0 : first_slot_ + i;
        if (stops_body) pins_.push_back({constraints_.size(), i, push});
        constraints_.push_back({&a, &b, a.slot, b.slot, &pair});
    }
}

void CharacterContacts::add_constraints(std::vector<ContactConstraint>& constraints) {
    for (const ContactConstraint& own : constraints_)
        constraints.emplace_back(own).points = &builder_.points[own.pair->first];
}

void CharacterContacts::finish(std::span<const ContactConstraint> constraints) {
    for (const Pin& pin : pins_) {
        const ContactConstraint& solved = constraints.last(constraints_.size())[pin.constraint];
        CharacterProxy& character = characters_[pin.character];
        if (solved.impact_impulse > character.crush_impulse) {
            character.crush = pin.push * solved.impact_speed;
            character.crush_impulse = solved.impact_impulse;
        }
    }
    for (uint32_t i = 0; i < characters_.size(); ++i) {
        const BodyMotion& motion = slots_[first_slot_ + i].motion;
        const Vec3f before = to_vec3f(characters_[i].velocity);
        const Vec3f shove = motion.moved - before * kTickSecondsF;
        if (!is_finite(shove + motion.velocity) || length(motion.velocity - before) + length(shove) < 1e-3F)
            continue;
        characters_[i].shove = at_most(to_vec3(shove), 2 * kMaxSpeed * kTickSeconds);
        characters_[i].kick = to_vec3(motion.velocity - before);
    }
}

}  // namespace scree::physics
