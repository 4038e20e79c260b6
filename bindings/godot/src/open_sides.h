#pragma once

#include <vector>

#include "variant.h"

namespace scree_godot {

/// The cells from `min` up to, but not including, `max`.
struct CellBox {
    Vector3i min;
    Vector3i max;
};

/// Scree's colliders treat all that is beside and below a world as solid. This turns those of one tile into
/// the colliders of a world that stands in open space: it removes the walls, and closes the solid cells that
/// touched them. `corners` holds three for each triangle, counterclockwise from outside.
void open_sides(std::vector<Vector3>& corners, const CellBox& tile, const CellBox& world);

}  // namespace scree_godot
