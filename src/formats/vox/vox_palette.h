// The palette of a .vox file that is being written.
#pragma once

#include <scree/export.h>

#include <array>
#include <map>
#include <span>

#include "formats/vox/vox_file.h"

namespace scree::io {

struct VoxPalette {
    /// A cell without its state, which has no bearing on its look.
    [[nodiscard]] static uint32_t key_of(Cell cell) { return Cell::of(cell.material(), cell.color()).bits; }
    /// `cell` must be one of the model's, and not air.
    [[nodiscard]] uint8_t index_of(Cell cell) const { return indices.at(key_of(cell)); }

    std::array<Look, kVoxColors> looks;   ///< By color index, of which 0 means empty.
    std::map<uint32_t, uint8_t> indices;  ///< By key_of.
    VoxReport report;
};

/// A look keeps its `vox_index`, unless one with more cells has the same. The others take the lowest indices
/// that no cell has, and where those are too few, the nearest look stands in. The `reserved` looks keep their
/// indices whether or not a cell has them.
Result<VoxPalette> choose_vox_palette(const Model& model, const MaterialTable& materials,
                                      std::span<const Look> reserved = {});

}  // namespace scree::io
