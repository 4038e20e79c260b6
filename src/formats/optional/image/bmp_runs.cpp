#include "formats/optional/image/bmp_runs.h"

#include <cstdlib>

#include "core/try.h"
#include "formats/bytes.h"
#include "formats/image/raster.h"

namespace scree::io {
namespace {

/// Offsets in the file.
enum BmpField : uint8_t {
    kPixelsField = 10,
    kHeaderSizeField = 14,
    kWidthField = 18,
    kHeightField = 22,
    kBitsField = 28,
    kCompressionField = 30
};
constexpr uint32_t kRle8 = 1;
constexpr uint32_t kRle4 = 2;
/// What follows a count of 0. Any greater code is a number of literal pixels.
enum BmpEscape : uint8_t { kEndOfRow, kEndOfPicture, kSkip };

template <class T>
T bmp_field(std::string_view file, BmpField field) {
    ByteReader in(file);
    in.take(field);
    return in.read<T>();
}

/// With `nibbles`, the high half of a byte comes first.
uint8_t pixel_in(uint8_t byte, int index, bool nibbles) {
    if (!nibbles) return byte;
    return index % 2 == 0 ? byte >> 4 : byte & 15;
}

}  // namespace

bool is_run_length_bmp(std::string_view file) {
    const auto compression = bmp_field<uint32_t>(file, kCompressionField);
    return file.starts_with("BM") && bmp_field<uint32_t>(file, kHeaderSizeField) >= 40 &&
           (compression == kRle8 || compression == kRle4);
}

Result<std::string> expand_bmp_runs(std::string_view file) {
    const uint64_t start = bmp_field<uint32_t>(file, kPixelsField);
    const uint64_t width = std::abs(int64_t{bmp_field<int32_t>(file, kWidthField)});
    const uint64_t height = std::abs(int64_t{bmp_field<int32_t>(file, kHeightField)});
    const bool nibbles = bmp_field<uint32_t>(file, kCompressionField) == kRle4;
    const int pixels_per_byte = nibbles ? 2 : 1;
    SCREE_TRY(check_picture_size(width, height));
    if (start < kCompressionField + sizeof(uint32_t)) return fail("the BMP file is damaged");
    if (start > file.size()) return fail("the BMP file is cut off");

    const uint64_t stride = (width + 3) / 4 * 4;
    std::string plain(file.substr(0, start));
    plain.replace(kBitsField, 6, "\x08\0\0\0\0\0", 6);  // 8 bits, and no compression.
    plain.resize(start + stride * height);
    uint64_t x = 0;
    uint64_t y = 0;
    // Writes the `index`th pixel of a run, which `byte` holds.
    const auto put = [&](uint8_t byte, int index) {
        if (x < width) plain[start + y * stride + x] = static_cast<char>(pixel_in(byte, index, nibbles));
        ++x;
    };
    ByteReader in(file.substr(start));
    while (y + 1 < height || (y < height && x < width)) {
        const auto count = in.read<uint8_t>();
        const auto code = in.read<uint8_t>();
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(code, i);
        } else if (code == kEndOfRow) {
            x = 0;
            ++y;
        } else if (code == kEndOfPicture) {
            y = height;
        } else if (code == kSkip) {
            x += in.read<uint8_t>();
            y += in.read<uint8_t>();
        } else {
            const std::string_view bytes = in.take((code + pixels_per_byte - 1) / pixels_per_byte);
            for (int i = 0; i < code && !in.overran(); ++i) put(bytes[i / pixels_per_byte], i);
            in.take(bytes.size() % 2);
        }
        if (in.overran()) return fail("the BMP file is cut off");
    }
    return plain;
}

}  // namespace scree::io
