#include <scree/limits.h>
#include <scree/model.h>

#include <algorithm>
#include <bit>

#include "core/brick_entry.h"
#include "core/for_each.h"
#include "core/try.h"

namespace scree {
namespace {

constexpr Int3 kOneBrick{kBrickEdge, kBrickEdge, kBrickEdge};

Int3 brick_of(Int3 cell) { return {cell.x >> 3, cell.y >> 3, cell.z >> 3}; }
int index_in_brick(Int3 cell) { return (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6; }
Box cells_of(Int3 brick) { return {brick * kBrickEdge, brick * kBrickEdge + kOneBrick}; }

/// The tight box of a brick's cells, from the brick's corner.
Box filled_part(const Brick& brick) {
    std::array<uint32_t, kBrickEdge> columns{};
    std::array<uint32_t, 3> used{};
    for (size_t row = 0; row < size_t{kBrickEdge} * kBrickEdge; ++row) {
        uint32_t any = 0;
        for (size_t x = 0; x < kBrickEdge; ++x) {
            columns[x] |= brick[row * kBrickEdge + x].bits;
            any |= brick[row * kBrickEdge + x].bits;
        }
        if (Cell{any}.material() == kAir) continue;
        used[1] |= 1U << row % kBrickEdge;
        used[2] |= 1U << row / kBrickEdge;
    }
    if (used[1] == 0) return {};
    for (size_t x = 0; x < kBrickEdge; ++x) used[0] |= Cell{columns[x]}.material() != kAir ? 1U << x : 0;
    Box part;
    for (int axis = 0; axis < 3; ++axis) {
        part.min[axis] = std::countr_zero(used[axis]);
        part.max[axis] = 32 - std::countl_zero(used[axis]);
    }
    return part;
}

}  // namespace

Result<CellGrid> CellGrid::create(const Box& box) {
    SCREE_TRY(check_size(box));
    CellGrid grid;
    grid.box_ = box;
    grid.bricks_ = bricks_of(box);
    grid.table_.resize(grid.bricks_.volume());
    return grid;
}

size_t CellGrid::index_of(Int3 brick) const {
    assert(bricks_.contains(brick));
    const Int3 at = brick - bricks_.min;
    const Int3 size = bricks_.max - bricks_.min;
    return at.x + static_cast<size_t>(size.x) * (at.y + static_cast<size_t>(size.y) * at.z);
}

bool CellGrid::holds_whole(Int3 brick) const { return intersect(cells_of(brick), box_) == cells_of(brick); }

Brick& CellGrid::store(Int3 brick) {
    uint32_t& entry = table_[index_of(brick)];
    if (!is_stored(entry)) {
        stored_.emplace_back().fill(Cell{entry});
        entry = stored_entry(static_cast<uint32_t>(stored_.size() - 1));
    }
    return stored_[slot_of(entry)];
}

Cell CellGrid::at(Int3 cell) const {
    if (!box_.contains(cell)) return {};
    const uint32_t entry = table_[index_of(brick_of(cell))];
    return is_stored(entry) ? stored_[slot_of(entry)][index_in_brick(cell)] : Cell{entry};
}

void CellGrid::set(Int3 cell, Cell value) {
    assert(box_.contains(cell));
    store(brick_of(cell))[index_in_brick(cell)] = value;
}

const Brick* CellGrid::stored_brick(Int3 brick) const {
    const uint32_t entry = table_[index_of(brick)];
    return is_stored(entry) ? &stored_[slot_of(entry)] : nullptr;
}

void CellGrid::set_brick(Int3 brick, const Brick& cells) {
    uint32_t& entry = table_[index_of(brick)];
    const bool whole = holds_whole(brick);
    const Cell first = cells[0];
    if (!is_stored(entry) && fits_entry(first.bits) && (whole || first == Cell{}) &&
        std::ranges::all_of(cells, [&](Cell cell) { return cell == first; })) {
        entry = first.bits;
        return;
    }
    Brick& stored = store(brick);
    stored = cells;
    if (whole) return;
    for_each_in(cells_of(brick), [&](Int3 cell) {
        if (!box_.contains(cell)) stored[index_in_brick(cell)] = {};
    });
}

void CellGrid::fill_brick(Int3 brick, Cell value) {
    uint32_t& entry = table_[index_of(brick)];
    if (!is_stored(entry) && fits_entry(value.bits) && (value == Cell{} || holds_whole(brick))) {
        entry = value.bits;
        return;
    }
    Brick cells;
    cells.fill(value);
    set_brick(brick, cells);
}

Box CellGrid::tight_box() const {
    Box tight;
    for_each_in(bricks_, [&](Int3 brick) {
        const Box cells = intersect(cells_of(brick), box_);
        if (table_[index_of(brick)] == 0 || unite(tight, cells) == tight) return;
        if (const Brick* const stored = stored_brick(brick)) {
            const Box part = filled_part(*stored);
            const Int3 corner = brick * kBrickEdge;
            if (!part.empty()) tight = unite(tight, intersect({corner + part.min, corner + part.max}, box_));
        } else if (at(cells.min).material() != kAir) {
            tight = unite(tight, cells);
        }
    });
    return tight;
}

}  // namespace scree
