#include <libdeflate.h>
#include <png.h>
#include <scree/files.h>

#include <vector>

#include "formats/image/image_check.h"
#include "formats/image/png_encoder.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree {
namespace {

Result<png_uint_32> format_of(int channels) {
    switch (channels) {
        case 1:
            return PNG_FORMAT_GRAY;
        case 3:
            return PNG_FORMAT_RGB;
        case 4:
            return PNG_FORMAT_RGBA;
        default:
            return fail("a PNG picture needs 1, 3 or 4 channels, not {}", channels);
    }
}

/// libpng's simplified writer takes no text, so the chunk goes in after the signature and the header.
void insert_description(std::vector<std::byte>& png, std::string_view description) {
    constexpr ptrdiff_t kAfterHeader = 33;
    const std::string chunk = fmt::format("....tEXtDescription{}{}....", '\0', description);
    const auto bytes = std::as_bytes(std::span(chunk));
    auto* start =
        reinterpret_cast<png_bytep>(&*png.insert(png.begin() + kAfterHeader, bytes.begin(), bytes.end()));
    png_save_uint_32(start, static_cast<png_uint_32>(chunk.size() - 12));
    png_save_uint_32(start + chunk.size() - 4, libdeflate_crc32(0, start + 4, chunk.size() - 8));
}

}  // namespace

Result<std::vector<std::byte>> io::encode_png(const ByteImage& image, std::string_view description) {
    SCREE_TRY(check_image(image));
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height)};
    SCREE_ASSIGN(png.format, format_of(image.channels));
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.values.data(), 0, nullptr) == 0) {
        return fail("cannot encode the picture: {}", png.message);
    }
    bytes.resize(size);
    if (!description.empty()) insert_description(bytes, description);
    return bytes;
}

Result<> write_png(const std::filesystem::path& path, const ByteImage& image) {
    return io::about(path, [&]() -> Result<> {
        SCREE_ASSIGN(const std::vector<std::byte> bytes, io::encode_png(image));
        return io::write_file(path, bytes);
    });
}

}  // namespace scree
