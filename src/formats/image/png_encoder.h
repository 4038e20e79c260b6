#pragma once

#include <scree/image.h>
#include <scree/result.h>

#include <cstddef>
#include <string_view>
#include <vector>

namespace scree::io {

/// The bytes of a PNG file with these gray, RGB or RGBA pixels, and perhaps a text named "Description".
Result<std::vector<std::byte>> encode_png(const ByteImage& image, std::string_view description = {});

}  // namespace scree::io
