#include <scree/files.h>
#include <tinyexr.h>

#include <cstdlib>
#include <vector>

#include "formats/image/image_check.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree {
namespace {

Result<> write_exr_file(const std::filesystem::path& path, const FloatImage& image) {
    SCREE_TRY(io::check_image(image));
    if (image.channels == 2 || image.channels > 4) {
        return fail("an EXR picture needs 1, 3 or 4 channels, not {}", image.channels);
    }
    // The file holds one plane for each channel, in the order of their names.
    const std::string_view names = image.channels == 1 ? "Y" : (image.channels == 3 ? "BGR" : "ABGR");
    const size_t count = names.size();
    const size_t pixels = image.values.size() / count;
    std::vector<float> planes(image.values.size());
    std::vector<unsigned char*> starts(count);
    std::vector<EXRChannelInfo> channels(count);
    std::vector<int> types(count, TINYEXR_PIXELTYPE_FLOAT);
    for (size_t plane = 0; plane < count; ++plane) {
        for (size_t pixel = 0; pixel < pixels; ++pixel) {
            planes[plane * pixels + pixel] = image.values[pixel * count + count - 1 - plane];
        }
        starts[plane] = reinterpret_cast<unsigned char*>(&planes[plane * pixels]);
        channels[plane].name[0] = names[plane];
    }

    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = image.channels;
    header.channels = channels.data();
    header.pixel_types = types.data();
    header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    EXRImage exr;
    InitEXRImage(&exr);
    exr.num_channels = image.channels;
    exr.images = starts.data();
    exr.width = image.width;
    exr.height = image.height;

    unsigned char* bytes = nullptr;
    const size_t size = SaveEXRImageToMemory(&exr, &header, &bytes, nullptr);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
    if (size == 0) return fail("cannot encode the picture");
    return io::write_file(path, std::as_bytes(std::span(bytes, size)));
}

}  // namespace

Result<> write_exr(const std::filesystem::path& path, const FloatImage& image) {
    return io::about(path, [&] { return write_exr_file(path, image); });
}

}  // namespace scree
