// Module: core
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>
#include <scree/result.h>

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace scree {

inline constexpr int kBrickEdge = 8;
inline constexpr int kBrickCells = kBrickEdge * kBrickEdge * kBrickEdge;

/// The cells of one brick: x runs fastest, then y, then z. Brick b starts at cell 8 b.
using Brick = std::array<Cell, kBrickCells>;

/// The bricks that a box of cells touches.
constexpr Box bricks_of(const Box& cells) {
    if (cells.empty()) return {};
    return {{cells.min.x >> 3, cells.min.y >> 3, cells.min.z >> 3},
            {((cells.max.x - 1) >> 3) + 1, ((cells.max.y - 1) >> 3) + 1, ((cells.max.z - 1) >> 3) + 1}};
}

/// A box of cells in host memory. A brick that holds one value throughout takes four bytes.
class CellGrid {
public:
    /// A grid with no cells.
    CellGrid() = default;
    /// A grid of air. Fails, before allocating, where check_size does.
    [[nodiscard]] static Result<CellGrid> create(const Box& box);

    [[nodiscard]] const Box& box() const { return box_; }
    /// Air outside the box.
    [[nodiscard]] Cell at(Int3 cell) const;
    /// `cell` must be in the box.
    void set(Int3 cell, Cell value);

    // Whole bricks, for speed. `brick` must be in bricks_of(box()); cells outside the box are always air.

    /// The brick's cells, or null if it has no storage because all equal `at(brick * 8)`.
    [[nodiscard]] const Brick* stored_brick(Int3 brick) const;
    void set_brick(Int3 brick, const Brick& cells);
    void fill_brick(Int3 brick, Cell value);

    /// The smallest box around the cells that are not air.
    [[nodiscard]] Box tight_box() const;

private:
    friend class GridUpload;
    [[nodiscard]] size_t index_of(Int3 brick) const;
    [[nodiscard]] bool holds_whole(Int3 brick) const;
    Brick& store(Int3 brick);

    Box box_;
    Box bricks_;
    std::vector<uint32_t> table_;
    std::deque<Brick> stored_;
};

/// Cells with the palette that their colors index.
struct Model {
    CellGrid cells;
    std::vector<Look> palette;
};

}  // namespace scree
