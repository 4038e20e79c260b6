// Turns the camera slots of a MagicaVoxel file into cameras.
#pragma once

#include <scree/vox_document.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

/// As VoxDocument::cameras, with y up and `origin` moved to 0.
std::vector<VoxCamera> stored_cameras(const VoxFile& file, Long3 origin);

}  // namespace scree::io
