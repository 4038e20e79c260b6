// Lists the instances and named groups of a MagicaVoxel scene graph, in frame 0.
#pragma once

#include <scree/vox_document.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

/// As VoxDocument::parts, with y up and `origin` moved to 0.
Result<std::vector<VoxPart>> list_vox_parts(const VoxFile& file, Long3 origin);

/// As VoxDocument::shape.
Result<Model> draw_vox_shape(const VoxFile& file, uint64_t shape);

}  // namespace scree::io
