// Carries the edits that were made to a flattened scene back into the models of its .vox file.
#pragma once

#include <scree/vox_document.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

/// As VoxDocument::take_edits. `origin` is the point of the scene, with y up, that is 0 in `model`.
Result<VoxReport> take_vox_edits(VoxFile& file, Long3 origin, const Model& model,
                                 const MaterialTable& materials, std::span<const VoxMove> moves);

}  // namespace scree::io
