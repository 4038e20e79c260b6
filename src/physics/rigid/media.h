// What liquid and powder do to a body that is in them.
#pragma once

#include "physics/rigid/body_frame.h"
#include "physics/rigid/collision/terrain_view.h"

namespace scree::physics {

struct MediumEffect {
    Vec3f force;
    Vec3f torque;    ///< About the center of mass.
    float kept = 1;  ///< The share of its velocity and spin that drag leaves it in this tick.
    bool wet = false;
    /// Of length 1 if the body is a piston in a full, closed tank: the way in which it cannot move. Otherwise
    /// 0.
    Vec3f blocked;
};

/// The height of the liquid around a body, from the cells beside its outline.
[[nodiscard]] std::optional<double> liquid_level_at(const BodyFrame& body, const Colliders& colliders);

/// Buoyancy, and the drag of liquid and of powder that the body ploughs into. `terrain` must hold its reach
/// for one tick. Tiles do not say which powder they hold, so all weighs as sand does.
[[nodiscard]] MediumEffect medium_effect(const BodyFrame& body, float mass, bool is_bailed,
                                         const TerrainView& terrain, const Colliders& colliders,
                                         const MaterialTable& materials);

}  // namespace scree::physics
