#pragma once

#include <scree/result.h>

#include <string>
#include <string_view>

namespace scree::io {

/// Whether the file is a BMP in RLE8 or RLE4, which stb_image does not read.
bool is_run_length_bmp(std::string_view file);
/// The same picture as an uncompressed BMP of 8 bits. Pixels that the runs skip get the first color.
Result<std::string> expand_bmp_runs(std::string_view file);

}  // namespace scree::io
