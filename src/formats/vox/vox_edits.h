// Carries the edits that were made to a flattened scene back into the models of its .vox file.
#pragma once

#include <scree/export.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

/// As VoxDocument::take_edits. `origin` is the point of the scene, with y up, that is 0 in `model`. It adds
/// models and nodes, and changes no transform that was there.
Result<VoxReport> take_vox_edits(VoxFile& file, Long3 origin, const Model& model,
                                 const MaterialTable& materials);

}  // namespace scree::io
