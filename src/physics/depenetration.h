// The search for the nearest free place by something that is buried. Its `radius` is 0 until it starts and
// once it has ended, and widens from one tick to the next.
#pragma once

#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The cells that the next attempt has to know.
[[nodiscard]] inline Box search_box(const Aabb& extent, int radius) {
    return extent.grown(std::min(radius, 64) + 2).cells();
}

/// One attempt. Gives how far to move `extent`; if `radius` is then above 0, the search goes on from there.
/// Nothing that is wider than the world gets out.
Vec3 depenetrate(int& radius, const Colliders& colliders, const Box& world, const Aabb& extent,
                 bool may_sink);

}  // namespace scree::physics
