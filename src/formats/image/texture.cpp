#include <scree/smooth_material.h>

#include "formats/image/raster.h"
#include "platform/about.h"

namespace scree {

Result<std::shared_ptr<const ByteImage>> read_texture(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<std::shared_ptr<const ByteImage>> {
        SCREE_ASSIGN(const io::Raster png, io::Raster::read({path}));
        ByteImage image{png.width, png.height, 3, std::vector<uint8_t>(png.pixel_count() * 3)};
        for (size_t i = 0; i < image.values.size(); ++i) {
            const uint32_t value = png.sample(i / 3, png.channels < 3 ? 0 : i % 3);
            image.values[i] = static_cast<uint8_t>((value * 255 + png.white() / 2) / png.white());
        }
        return std::make_shared<const ByteImage>(std::move(image));
    });
}

}  // namespace scree
