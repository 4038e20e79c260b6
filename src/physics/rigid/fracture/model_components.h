// The connected components of a model's cells, and their conversion back into models.
#pragma once

#include <array>
#include <vector>

#include "core/component_forest.h"
#include "physics/rigid/fracture/body_cells.h"

namespace scree::physics {

/// The cells of a brick that are not air. None if the brick lies outside the grid.
[[nodiscard]] BrickBits filled_cells(const CellGrid& grid, Int3 brick);

/// The cells of one material in one brick.
struct MaterialCells {
    Int3 brick;
    MaterialId material = kAir;
    BrickBits cells{};
};

/// All cells but air, in the order of for_each_in over the bricks.
[[nodiscard]] std::vector<MaterialCells> cells_by_material(const CellGrid& grid);

/// Appends the given cells of one brick.
void add_crumbs(const CellGrid& grid, Int3 brick, const BrickBits& cells, std::vector<Crumb>& crumbs);

/// Labeled cells within a box. A component is a face-connected set of cells that have one label.
class ModelComponents {
public:
    using Id = ComponentForest::Id;

    explicit ModelComponents(const Box& cells);

    /// Adds cells of a brick in the box. At most one call for each brick and label.
    void add(Int3 brick, const BrickBits& cells, uint8_t label = 0);
    /// Joins the nodes into components. Call it after the last `add`.
    void connect();

    [[nodiscard]] ComponentForest& forest() { return forest_; }
    [[nodiscard]] uint8_t label(Id node) const { return labels_[node]; }
    /// The first node of a brick's list; none outside the box.
    [[nodiscard]] Id first_node(Int3 brick) const {
        return bricks_.contains(brick) ? heads_[index_of(brick)] : ComponentForest::kNone;
    }
    /// The root of each set, the largest first.
    [[nodiscard]] std::vector<Id> roots() const;

    /// Copies each set out of `model`. Small sets crumble, and so do all after the largest `max_models`.
    [[nodiscard]] Parts extract(const Model& model, size_t max_models = SIZE_MAX) const;

private:
    [[nodiscard]] size_t index_of(Int3 brick) const {
        const Int3 at = brick - bricks_.min;
        const Int3 size = bricks_.max - bricks_.min;
        return at.x + size.x * (at.y + size.y * at.z);
    }

    Box bricks_;
    std::vector<Id> heads_;
    std::vector<uint8_t> labels_;
    ComponentForest forest_;
};

}  // namespace scree::physics
