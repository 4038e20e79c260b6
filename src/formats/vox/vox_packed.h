// Teardown's compressed models. A TDCZ chunk stands in place of an XYZI chunk, and holds the model's size and
// a zlib stream of one color index for each voxel of that box, with x fastest and z slowest.
#pragma once

#include "formats/vox/vox_file.h"

namespace scree::io {

/// Gives voxels to the models of `file` that have a stream, by their index. Their sizes are checked first.
Result<> unpack_vox_models(const std::map<size_t, std::string_view>& streams, VoxFile& file);

}  // namespace scree::io
