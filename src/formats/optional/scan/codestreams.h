// The compressed pictures inside DICOM files. Errors give the cause alone.
#pragma once

#include <scree/geometry.h>
#include <scree/result.h>

#include <string>
#include <string_view>

namespace scree::io {

/// Whether a JPEG 2000 picture starts here, bare or in its JP2 box.
bool is_jpeg_2000(std::string_view start);

/// The low `sample_bytes` bytes of each sample of a gray picture, which must be `dims.x` by `dims.y`.
Result<std::string> decode_jpeg_2000(std::string_view stream, Int3 dims, size_t sample_bytes);

/// Fails if a JPEG or JPEG-LS picture starts here and is not gray and of this size. DCMTK does not compare
/// them.
Result<> check_jpeg_size(std::string_view start, Int3 dims);

}  // namespace scree::io
