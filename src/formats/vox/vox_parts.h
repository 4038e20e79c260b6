// Lists the instances and named groups of a MagicaVoxel scene graph, in frame 0.
#pragma once

#include <scree/vox_document.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

/// As VoxDocument::parts, with y up and `origin` moved to 0.
Result<std::vector<VoxPart>> list_vox_parts(const VoxFile& file, Long3 origin);

/// A visible use of a model.
struct VoxInstance {
    int32_t shape_node = 0;
    int32_t model = 0;
    VoxTransform cell_from_pivot;
};

/// In the order in which they are drawn, and in the coordinates of list_vox_parts. `file` must have nodes.
Result<std::vector<VoxInstance>> list_vox_instances(const VoxFile& file, Long3 origin);

/// As VoxDocument::shape.
Result<Model> draw_vox_shape(const VoxFile& file, uint64_t shape);

}  // namespace scree::io
