// Reading the solid bits of tiles, and finding their faces.
#pragma once

#include <scree/physics.h>

#include <array>
#include <cstdint>
#include <vector>

#include "core/for_each.h"
#include "physics/terrain/tile_args.h"
#include "voxel/job.h"

namespace scree::physics {

using TileBits = std::array<TileColumn, kTileColumns>;

constexpr Int3 tile_of(Int3 cell) {
    return {cell.x >> kTileShift, cell.y >> kTileShift, cell.z >> kTileShift};
}
constexpr Box tiles_of(const Box& cells) {
    return cells.empty() ? Box{}
                         : Box{tile_of(cells.min), tile_of(cells.max - Int3{1, 1, 1}) + Int3{1, 1, 1}};
}
constexpr Box cells_of(Int3 tile) { return {tile * kTileCells, (tile + Int3{1, 1, 1}) * kTileCells}; }
/// `x` and `z` count from the tile's corner, and may be -1 or 16.
constexpr const TileColumn& column_at(const TileBits& bits, int x, int z) {
    return bits[x + 1 + (z + 1) * kTileSpan];
}

/// In an order that follows from the tiles alone, each once.
[[nodiscard]] std::vector<Int3> tiles_touching(std::span<const Box> boxes);

[[nodiscard]] std::shared_ptr<JobFor<std::vector<TileBits>>> tile_job(std::vector<Int3> tiles);

/// A rectangle of cell faces, counted from its tile's corner.
struct Face {
    std::array<uint8_t, 3> low{};
    std::array<uint8_t, 3> high{};
    uint8_t axis = 0;
    bool positive = false;  ///< It faces up its axis.

    [[nodiscard]] std::array<Triangle, 2> triangles(Int3 tile) const;
};

/// The faces between the tile's solid cells and all other cells, merged greedily.
[[nodiscard]] std::vector<Face> faces_of(const TileBits& bits);

}  // namespace scree::physics
