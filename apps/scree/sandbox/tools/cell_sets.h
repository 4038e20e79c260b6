// Sets of cells of any shape, read from a world and written back. A set is a CellGrid in the world's
// coordinates, whose air is not part of it. Calls that take a world wait for the GPU.
#pragma once

#include <scree/world.h>

#include <functional>

#include "sandbox/tools/geometry.h"

namespace scree::sandbox {

/// The largest box that is read at once. It takes 256 MiB.
inline constexpr uint64_t kMaxSetCells = uint64_t{1} << 26;

/// Visits the cells that are not air.
void for_each_cell(const CellGrid& cells, const std::function<void(Int3, Cell)>& visit);

/// Where each cell goes. It may shift, turn and flip.
using Rearrangement = std::function<Int3(Int3)>;

/// The set, with each cell at `place(cell)`, in its tight box.
[[nodiscard]] Result<CellGrid> rearranged(const CellGrid& cells, const Rearrangement& place);

/// The cells of `box`; with a `mask`, only those where that has one too.
[[nodiscard]] Result<CellGrid> read_cells(World& world, const Box& box, const CellGrid* mask = nullptr);

enum class Connection : uint8_t {
    kSameLook,  ///< Cells of one material and color that share faces.
    kPiece,     ///< Cells of one phase, such as solids, that touch at least at a corner.
};
/// A flood fill from `seed` that stays within `limit`. Empty if `seed` is air or outside.
[[nodiscard]] Result<CellGrid> connected_cells(World& world, Int3 seed, const Box& limit,
                                               Connection connection);

/// Stamps `model` at its own coordinates.
Result<> write_cells(World& world, Model model);
/// Applies `edit`, which places or erases, to exactly the cells of `mask`. Its shape and filter are ignored.
Result<> edit_cells(World& world, const CellGrid& mask, Edit edit);

/// The color that a cell of this world shows, before lighting.
[[nodiscard]] Rgb color_of(const World& world, Cell cell);

}  // namespace scree::sandbox
