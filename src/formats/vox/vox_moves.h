// Lets the parts of a .vox file follow the cells that an editor has moved.
#pragma once

#include <scree/vox_document.h>

#include "formats/vox/vox_palette.h"

namespace scree::io {

/// Changes the transforms of the visible parts that `moves` have taken along. A move names only a box, so of
/// the places to which the moves may have taken a part, it gets the one where it agrees best with `cells`.
/// No visible node may have two parents. `origin` is as for list_vox_instances.
Result<> move_vox_parts(VoxFile& file, Long3 origin, std::span<const VoxMove> moves, const CellGrid& cells,
                        const VoxPalette& palette);

}  // namespace scree::io
