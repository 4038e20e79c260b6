#include "formats/image/heightmap.h"
#include "formats/stubs/absent.h"

namespace scree::io {

Result<Raster> decode_jpeg(std::string_view) { return absent("JPEG"); }
Result<Raster> decode_bmp(std::string_view) { return absent("BMP"); }

bool is_tiff_heightmap(const std::filesystem::path&) { return false; }

Result<Heightmap> read_tiff_heightmap(const std::filesystem::path&) { return absent("TIFF"); }

}  // namespace scree::io
