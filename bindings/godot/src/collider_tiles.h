#pragma once

#include <scree/scree_c.h>

#include "variant.h"

namespace scree_godot {

/// Reads the cells and smooth terrain of the tiles, 16 cells a side, from `first` to `last` inclusive.
/// Returns a Dictionary from each tile with a surface to its faces, as ConcavePolygonShape3D takes them:
/// clockwise, and in cells from the tile's corner. With `walls`, the world's sides and floor are solid. Waits
/// for the GPU.
[[nodiscard]] Variant read_collider_tiles(ScreeWorldId world, Vector3i first, Vector3i last, bool walls);

}  // namespace scree_godot
