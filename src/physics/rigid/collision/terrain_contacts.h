// A body against solid cells, settled powder and smooth terrain.
#pragma once

#include "physics/rigid/collision/manifold.h"
#include "physics/rigid/collision/terrain_view.h"

namespace scree::physics {

/// Powder stops what comes at it more slowly than this, in cells a second, and gives way to the rest.
inline constexpr float kPloughSpeed = 40;

/// Brings a body's manifold with the terrain up to date. `terrain` must hold its reach for one tick.
void collide_with_terrain(const BodyFrame& body, const TerrainView& terrain, ContactPair& pair,
                          std::span<const ContactPoint> old, ManifoldBuilder& builder);

/// The share of the body's probes that are in solid cells or smooth terrain, or 0 if that is below `least`.
[[nodiscard]] float buried_share(const BodyFrame& body, const TerrainView& terrain, float least);

/// Motion clamping: the share of a move that a body can make before one more of its probes enters solid cells
/// or smooth terrain. Speculative contacts alone let a body that is rammed pass a thin wall. `moved` is that
/// of the center of mass, `turned` a rotation vector, and `view` scratch space.
[[nodiscard]] float free_share(const BodyFrame& body, Vec3f moved, Vec3f turned, const Colliders& colliders,
                               TerrainView& view);

}  // namespace scree::physics
