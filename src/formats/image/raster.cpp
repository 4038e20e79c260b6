#include "formats/image/raster.h"

#include <scree/limits.h>
#include <scree/picture_files.h>

#include "core/try.h"

namespace scree::io {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

}  // namespace

Result<> check_picture_size(uint64_t width, uint64_t height) {
    if (width <= kMaxSide && height <= kMaxPngRows && width * height <= kMaxPngPixels) return {};
    return fail("a picture of {} x {} pixels is too large; the limits are {} x {}, and {} in all", width,
                height, kMaxSide, kMaxPngRows, kMaxPngPixels);
}

Result<Raster> Raster::read(const InputFile& file, const RasterDesc& desc) {
    SCREE_TRY(file.size());
    SCREE_ASSIGN(const std::string start, file.start(kPngSignature.size()));
    const bool png = kPngSignature.starts_with(start);
    const bool jpeg = start.starts_with("\xff\xd8");
    if (!png && !jpeg && !start.starts_with("BM")) return fail("this is not a PNG, JPEG or BMP file");
    SCREE_ASSIGN(const std::string bytes, file.whole());
    if (png) return decode_png(bytes, desc);
    return jpeg ? decode_jpeg(bytes) : decode_bmp(bytes);
}

bool Raster::is_deep(const InputFile& file) {
    constexpr size_t kDepthOffset = 24;
    const Result<std::string> start = file.start(kDepthOffset + 1);
    return start && start->starts_with(kPngSignature) && start->size() > kDepthOffset && start->back() == 16;
}

}  // namespace scree::io
