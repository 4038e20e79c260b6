// Reading the solid bits of tiles, and finding their faces.
#pragma once

#include <scree/physics.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/for_each.h"
#include "physics/terrain/tile_args.h"
#include "voxel/job.h"

namespace scree::physics {

using TileBits = std::array<TileColumn, kTileColumns>;
using SharedTileBits = std::shared_ptr<const TileBits>;
/// One kind of cell of a tile, in the order of its columns.
using TileMask = std::array<uint32_t, kTileColumns>;

constexpr uint32_t solids_in(const TileColumn& column) { return column.firm & ~column.loose; }
constexpr uint32_t powder_in(const TileColumn& column) { return column.firm & column.loose; }
constexpr uint32_t liquid_in(const TileColumn& column) { return column.loose & ~column.firm & kTileCellBits; }

/// `select` takes a TileColumn.
template <class Select>
TileMask mask_of(const TileBits& bits, Select select) {
    TileMask mask;
    std::ranges::transform(bits, mask.begin(), select);
    return mask;
}

/// For parallel loops over tiles.
inline constexpr size_t kTilesPerChunk = 96;

/// Most tiles around what flies are empty, and those share these bits.
[[nodiscard]] const SharedTileBits& empty_tile_bits();

constexpr Int3 tile_of(Int3 cell) {
    return {cell.x >> kTileShift, cell.y >> kTileShift, cell.z >> kTileShift};
}
constexpr Box tiles_of(const Box& cells) {
    return cells.empty() ? Box{}
                         : Box{tile_of(cells.min), tile_of(cells.max - Int3{1, 1, 1}) + Int3{1, 1, 1}};
}
constexpr Box cells_of(Int3 tile) { return {tile * kTileCells, (tile + Int3{1, 1, 1}) * kTileCells}; }
constexpr Int3 within_tile(Int3 cell) {
    return {cell.x & (kTileCells - 1), cell.y & (kTileCells - 1), cell.z & (kTileCells - 1)};
}
/// Of TileBits or a TileMask. `x` and `z` count from the tile's corner, and may be -1 or 16.
template <class Columns>
constexpr auto& column_at(Columns& columns, int x, int z) {
    return columns[x + 1 + (z + 1) * kTileSpan];
}

/// The liquid in a block of cells.
struct Current {
    Vec3 velocity;             ///< In cells a second.
    MaterialId liquid = kAir;  ///< Air if it is not known.
    bool enclosed = false;     ///< Its pool has no opening.
};
/// `at` counts from the tile's corner.
constexpr Current current_in(const TileBits& bits, Int3 at) {
    const auto number = [&](int which) {
        return static_cast<int32_t>(column_at(bits, (at.x & ~3) + at.y / 4, (at.z & ~3) + which).loose) >>
               kTileSpan;
    };
    return {to_vec3(Int3{number(0), number(1), number(2)}) * (60.0 / kCurrentsPerCell),
            static_cast<MaterialId>(number(3)), (number(3) & kEnclosedLiquid) != 0};
}

/// Each once, ordered by z, then y, then x.
[[nodiscard]] std::vector<Int3> tiles_touching(std::span<const Box> boxes);

[[nodiscard]] std::shared_ptr<JobFor<std::vector<SharedTileBits>>> tile_job(std::vector<Int3> tiles);

/// A rectangle of cell faces, counted from its tile's corner.
struct Face {
    std::array<uint8_t, 3> low{};
    std::array<uint8_t, 3> high{};
    uint8_t axis = 0;
    bool positive = false;  ///< It faces up its axis.

    [[nodiscard]] std::array<Triangle, 2> triangles(Int3 tile) const;
};

/// The faces between the mask's cells and all other cells, merged greedily.
[[nodiscard]] std::vector<Face> faces_of(const TileMask& mask);

}  // namespace scree::physics
