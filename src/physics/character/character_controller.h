// One tick of the player, a character or an animal, among triangles.
#pragma once

#include <optional>
#include <vector>

#include "core/mover_state.h"
#include "physics/character/surroundings.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The parts of a mover's state that the controller reads and writes.
// NOLINTBEGIN(cppcoreguidelines-avoid-const-or-ref-data-members)
struct Walker {
    const CharacterDesc& desc;
    Vec3& position;
    Vec3& velocity;
    Footing& footing;
    WalkProgress& progress;
};
// NOLINTEND(cppcoreguidelines-avoid-const-or-ref-data-members)

/// For a PlayerState or a CharacterState.
template <class State>
Walker walker_of(State& state) {
    return {state.desc, state.position, state.velocity, state.footing, state};
}

/// What it tries to do in one tick.
struct Intent {
    Vec3 velocity;  ///< Level, and as on dry land.
    bool jump = false;
    double stroke = 0;  ///< Of a swimmer: from -1, down, to 1.
    /// It slides down no slope. Its path has only slopes that it may climb, by the rules of nav_graph.h.
    bool on_path = false;
    bool precise = false;  ///< On the ground it takes that velocity at once, so that it can stop on a spot.
};
[[nodiscard]] Intent intent_of(const Steering& steering, double yaw, double pitch, const CharacterDesc& desc);

/// The box around a cylinder.
[[nodiscard]] Aabb extent_of(Vec3 feet, const CharacterDesc& desc);
/// All that it can feel within `ticks`.
[[nodiscard]] Aabb reach_of(Vec3 feet, Vec3 velocity, const CharacterDesc& desc, int ticks = 1);

/// How much of its height is in liquid, from 0 to 1.
[[nodiscard]] double wet_share_of(Vec3 at, const CharacterDesc& desc, const Colliders& colliders);

/// Whether there are solid cells in its trunk, or walls closer together than its width. Nothing must have
/// been added to `terrain`.
[[nodiscard]] bool is_buried(const Walker& own, const Surroundings& terrain, const Colliders& colliders);

/// It walked into a body.
struct Push {
    BodyId body = 0;
    Vec3 point;
    Vec3 velocity;
};

/// Lifts it onto what has risen around its legs. `around` counts from its position.
void stand_up(const Walker& own, const Surroundings& around);

/// `around` holds the triangles of reach_of, counted from its position.
std::vector<Push> walk(const Walker& own, const Intent& intent, const Surroundings& around,
                       const Colliders& colliders);

/// Moves it as far along `by` as it can go, as when a body carries or strikes it. `around` counts from its
/// position.
void shove(const Walker& own, Vec3 by, const Surroundings& around);

/// The body that it stands on, or 0. It is at `feet` in `around`.
[[nodiscard]] BodyId body_under(const Walker& own, Vec3 feet, const Surroundings& around);

}  // namespace scree::physics
