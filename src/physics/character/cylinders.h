// The animals, the characters and the player, where it does not matter which is which.
#pragma once

#include "physics/herd.h"

namespace scree::physics {

struct Cylinder {
    CharacterId id = 0;
    Vec3 feet;
    Vec3 velocity;
    const CharacterDesc* desc = nullptr;
    const WalkProgress* progress = nullptr;
};

/// In that order.
template <class Visit>
void for_each_cylinder(const MoverState& state, Visit visit) {
    for (const AnimalState& one : state.animals)
        visit(Cylinder{one.id, one.position, one.velocity, &animal_desc(), &one.walk});
    for (const CharacterState& one : state.characters)
        visit(Cylinder{one.id, one.position, one.velocity, &one.desc, &one});
    if (const std::optional<PlayerState>& one = state.player)
        visit(Cylinder{kPlayerId, one->position, one->velocity, &one->desc, &*one});
}

/// Where a ray enters it. None if it starts inside.
[[nodiscard]] std::optional<CharacterHit> cast_at(const Cylinder& cylinder, const Ray& ray);

}  // namespace scree::physics
