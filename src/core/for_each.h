#pragma once

#include <scree/model.h>

namespace scree {

/// Calls `visit(Int3)` for each position in `box`: x runs fastest, then y, then z.
template <class Visit>
void for_each_in(const Box& box, Visit visit) {
    for (int32_t z = box.min.z; z < box.max.z; ++z) {
        for (int32_t y = box.min.y; y < box.max.y; ++y) {
            for (int32_t x = box.min.x; x < box.max.x; ++x) visit(Int3{x, y, z});
        }
    }
}

/// Calls `visit(Int3, Cell)` for each cell that is not air, in time proportional to the bricks that hold such
/// cells.
template <class Visit>
void for_each_filled(const CellGrid& grid, Visit visit) {
    for_each_in(bricks_of(grid.box()), [&](Int3 brick) {
        const Int3 first = brick * kBrickEdge;
        if (grid.stored_brick(brick) == nullptr && grid.at(first) == Cell{}) return;
        for_each_in({first, first + Int3{kBrickEdge, kBrickEdge, kBrickEdge}}, [&](Int3 at) {
            if (const Cell cell = grid.at(at); cell != Cell{}) visit(at, cell);
        });
    });
}

}  // namespace scree
