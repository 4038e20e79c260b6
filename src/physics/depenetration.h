#pragma once

#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The search for the nearest free place by something that is buried. It widens from one read to the next.
class Depenetration {
public:
    /// The cells that the next attempt has to know.
    [[nodiscard]] Box needs(const Aabb& extent) const { return extent.grown(radius_ + 2).cells(); }
    /// Whether the last attempt failed, and another may succeed.
    [[nodiscard]] bool under_way() const { return radius_ > 0; }
    void stop() { radius_ = 0; }

    /// Gives how far to move `extent`. If the search is still under way after that, it goes on from there.
    /// Nothing that is wider than the world gets out.
    Vec3 attempt(const Colliders& colliders, const Box& world, const Aabb& extent, bool may_sink);

private:
    int radius_ = 0;
};

}  // namespace scree::physics
