// A PNG, JPEG or BMP picture, at its full precision. Errors give the cause alone: callers add the path.
#pragma once

#include <cstdint>
#include <string>

#include "formats/input_file.h"

namespace scree::io {

/// Whether a picture of this size is within the limits.
Result<> check_picture_size(uint64_t width, uint64_t height);

/// The gray of a color, by the weights of Rec. 601. A gray keeps its value.
inline uint32_t brightness(uint32_t r, uint32_t g, uint32_t b) {
    return (299 * r + 587 * g + 114 * b + 500) / 1000;
}

struct RasterDesc {
    bool deep = false;  ///< Widens a PNG's fewer bits to 16.
};

/// The values as they are stored, with no gamma applied, but with a palette looked up and fewer than 8 bits
/// widened.
struct Raster {
    int32_t width = 0;
    int32_t height = 0;
    size_t channels = 0;      ///< Gray, gray and alpha, RGB, or RGBA.
    size_t sample_bytes = 0;  ///< 1 or 2.
    std::string bytes;        ///< Top row first, little-endian.
    std::string description;  ///< A PNG's text of that name.

    /// The format is told from the content, whatever the file's name.
    [[nodiscard]] static Result<Raster> read(const InputFile& file, const RasterDesc& desc = {});
    /// Whether the file is a PNG whose header says that it has 16 bits.
    [[nodiscard]] static bool is_deep(const InputFile& file);

    [[nodiscard]] size_t pixel_count() const { return static_cast<size_t>(width) * height; }
    [[nodiscard]] uint32_t white() const { return sample_bytes == 1 ? UINT8_MAX : UINT16_MAX; }
    [[nodiscard]] uint32_t sample(size_t pixel, size_t channel) const {
        const size_t at = (pixel * channels + channel) * sample_bytes;
        return static_cast<uint8_t>(bytes[at]) |
               (sample_bytes == 1 ? 0 : static_cast<uint8_t>(bytes[at + 1]) << 8);
    }
    [[nodiscard]] bool is_clear(size_t pixel) const {
        return channels % 2 == 0 && sample(pixel, channels - 1) == 0;
    }
    [[nodiscard]] uint32_t gray(size_t pixel) const {
        return channels < 3 ? sample(pixel, 0)
                            : brightness(sample(pixel, 0), sample(pixel, 1), sample(pixel, 2));
    }
};

Result<Raster> decode_png(std::string_view file, const RasterDesc& desc);
// These need SCREE_HEAVY_FORMATS.
Result<Raster> decode_jpeg(std::string_view file);
Result<Raster> decode_bmp(std::string_view file);

}  // namespace scree::io
