// One tick of the player.
#pragma once

#include <optional>
#include <vector>

#include "core/mover_state.h"
#include "physics/character/surroundings.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The box around the player's cylinder.
[[nodiscard]] Aabb extent_of(const Player& player);
/// All that the player can feel within `ticks`.
[[nodiscard]] Aabb reach_of(const Player& player, int ticks = 1);

/// How much of its height is in liquid, from 0 to 1.
[[nodiscard]] double wet_share_of(const Player& player, const Colliders& colliders);

/// Whether there are solid cells in its trunk, or walls closer together than its width.
[[nodiscard]] bool is_buried(const Player& player, const Colliders& colliders);

/// The player walked into a body.
struct Push {
    BodyId body = 0;
    Vec3 point;
    Vec3 velocity;
};

/// Lifts the player onto what has risen around its legs. `around` counts from its position.
void stand_up(PlayerState& player, const Surroundings& around);

/// `around` holds the triangles of reach_of, counted from the player's position.
std::vector<Push> walk(PlayerState& player, const std::optional<Steering>& steering,
                       const Surroundings& around, const Colliders& colliders);

/// Moves the player as far along `by` as it can go, as when a body carries or strikes it. `around` counts
/// from its position.
void shove(PlayerState& player, Vec3 by, const Surroundings& around);

/// The body that the player stands on, or 0. It is at `feet` in `around`.
[[nodiscard]] BodyId body_under(const Player& player, Vec3 feet, const Surroundings& around);

}  // namespace scree::physics
