#pragma once

#include <scree/material.h>

#include <array>
#include <map>
#include <vector>

#include "gpu/commands.h"

namespace scree {

/// A world's colors, and the table of looks that shaders read.
class Palette {
public:
    static constexpr uint64_t kTableBytes = uint64_t{16} * (kMaterialIdCount + kMaxPaletteSize);

    /// The color of a cell with this look, which is added if it is new. Looks that differ only in their
    /// `vox_index` stay apart.
    Result<uint16_t> color_for(const Look& look);
    /// Adds those of `looks` that have a `vox_index`, used or not, so that a .vox file can be written with
    /// the whole palette that it came with. Does nothing once there are as many entries as such a file holds.
    Result<> adopt_vox_palette(const std::vector<Look>& looks);
    /// The color for a look that is only drawn. It takes an entry from the far end of the table, which is not
    /// one of entries() and so is no part of the world's state. If none is left, it gives the nearest direct
    /// color.
    uint16_t drawn_color_for(const Look& look);
    [[nodiscard]] const std::vector<Look>& entries() const { return entries_; }

    static void upload_materials(gpu::Commands& commands, const gpu::Buffer& table,
                                 const MaterialTable& materials);
    void upload_new_entries(gpu::Commands& commands, const gpu::Buffer& table);

private:
    std::vector<Look> entries_;
    std::map<std::array<uint32_t, 6>, uint16_t> colors_;
    size_t uploaded_ = 0;
    std::vector<Look> drawn_;  ///< From the last entry of the table downward.
    ptrdiff_t drawn_uploaded_ = 0;
};

}  // namespace scree
