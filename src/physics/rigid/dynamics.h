#pragma once

#include <memory>

#include "core/mover_state.h"
#include "physics/rigid/body_shape.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

struct CollisionShape;
std::shared_ptr<CollisionShape> make_collision_shape(const BodyShape& shape);

/// A body that takes part in one tick.
struct DynamicBody {
    struct Impulse {
        Vec3 point;
        Vec3 momentum;  ///< In kg and cells a second.
    };

    BodyState* state = nullptr;
    const BodyShape* shape = nullptr;
    CollisionShape* collision = nullptr;
    double wet = 0;   ///< The share of its height that is in liquid.
    double lift = 0;  ///< The weight of the liquid that it displaces, as a share of its own.
    std::vector<Impulse> impulses;
};

/// The only user of Bullet. It builds Bullet's world anew for each tick, so that a tick follows from the
/// bodies' states alone, and a checkpoint resumes exactly.
class Dynamics {
public:
    Dynamics();
    Dynamics(const Dynamics&) = delete;
    Dynamics& operator=(const Dynamics&) = delete;
    ~Dynamics();

    /// Bullet has floats, so the bodies should be near `origin`.
    void tick(std::span<const DynamicBody> bodies, const Colliders& colliders, Vec3 origin, int substeps);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;  ///< Made by the first tick.
};

}  // namespace scree::physics
