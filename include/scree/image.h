// Module: core
#pragma once

#include <cstdint>
#include <vector>

namespace scree {

/// Pixels in host memory, top row first, with each pixel's channels together.
template <class T>
struct Image {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<T> values;
};

using ByteImage = Image<uint8_t>;  ///< sRGB, with alpha if there are four channels.
using FloatImage = Image<float>;

}  // namespace scree
