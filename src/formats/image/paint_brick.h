#pragma once

#include <scree/model.h>

#include "core/for_each.h"

namespace scree::io {

/// Sets each cell of the grid, whose box starts at 0, in one of its bricks.
template <class CellAt>
void paint_brick(CellGrid& grid, Int3 brick, CellAt cell_at) {
    const Box whole{brick * kBrickEdge, (brick + Int3{1, 1, 1}) * kBrickEdge};
    Brick cells{};
    for_each_in(intersect(whole, grid.box()), [&](Int3 cell) {
        const Int3 at = cell - whole.min;
        cells[at.x + kBrickEdge * (at.y + kBrickEdge * at.z)] = cell_at(cell);
    });
    grid.set_brick(brick, cells);
}

}  // namespace scree::io
