// BMP pictures, through stb_image.
#include <stb_image.h>

#include <cstdlib>

#include "core/try.h"
#include "formats/bytes.h"
#include "formats/image/raster.h"
#include "formats/optional/image/bmp_runs.h"

namespace scree::io {
namespace {

/// stb_image reads zeros past the end of a file, so the header's promise is checked first.
Result<> check_bmp(std::string_view file) {
    constexpr uint32_t kOldHeaderBytes = 12;
    ByteReader in(file);
    in.take(10);
    const uint64_t offset = in.read<uint32_t>();
    const bool old = in.read<uint32_t>() == kOldHeaderBytes;
    const auto side = [&] {
        return std::abs(old ? int64_t{in.read<uint16_t>()} : int64_t{in.read<int32_t>()});
    };
    const uint64_t width = side();
    const uint64_t height = side();
    in.take(2);
    const uint64_t bits = in.read<uint16_t>();
    SCREE_TRY(check_picture_size(width, height));
    if (in.overran() || offset + (width * bits + 31) / 32 * 4 * height > file.size())
        return fail("the BMP file is cut off");
    if (file.size() > INT32_MAX) return fail("a BMP file of 2 GiB or more is too large");
    return {};
}

}  // namespace

Result<Raster> decode_bmp(std::string_view file) {
    std::string expanded;
    if (is_run_length_bmp(file)) {
        SCREE_ASSIGN(expanded, expand_bmp_runs(file));
        file = expanded;
    }
    SCREE_TRY(check_bmp(file));
    Raster picture{.sample_bytes = 1};
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                              &picture.width, &picture.height, &channels, 0),
        stbi_image_free);
    if (!pixels || picture.width < 1 || picture.height < 1) return fail("the BMP file is damaged");
    picture.channels = channels;
    picture.bytes.assign(reinterpret_cast<const char*>(pixels.get()), picture.pixel_count() * channels);
    return picture;
}

}  // namespace scree::io
