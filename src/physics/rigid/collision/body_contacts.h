#pragma once

#include "physics/rigid/collision/manifold.h"

namespace scree::physics {

/// Brings the manifold of two bodies up to date. `a` should be the smaller, and `old` are the pair's points.
void collide_bodies(const BodyFrame& a, const BodyFrame& b, ContactPair& pair,
                    std::span<const ContactPoint> old, ManifoldBuilder& builder);

}  // namespace scree::physics
