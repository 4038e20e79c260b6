// Builds the scene graph of a MagicaVoxel file from cells.
#pragma once

#include "formats/vox/vox_file.h"
#include "formats/vox/vox_palette.h"

namespace scree::io {

inline constexpr int kVoxModelEdge = 256;  ///< The most that a model can have.

/// Gives a file without a scene graph the usual start of one: a transform, with a group that is returned.
VoxNode& start_vox_graph(VoxFile& file);

/// Adds a transform and a shape to `group`, and returns the shape, which is still without a model. Of
/// `place`, it takes the name, the layer and the shift.
VoxNode& add_vox_instance(VoxFile& file, VoxNode& group, const VoxNode& place);

/// Adds an instance for each tile of kVoxModelEdge cells that holds one of `cells`. The shift of `place` is
/// where the low corner of their tight box goes, in the file's axes.
void add_vox_tiles(VoxFile& file, VoxNode& group, const VoxNode& place, const CellGrid& cells,
                   const VoxPalette& palette);

}  // namespace scree::io
