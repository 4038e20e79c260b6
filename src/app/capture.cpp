#include <scree/app.h>
#include <scree/readback.h>

#include <algorithm>

#include "core/operation.h"
#include "core/try.h"

namespace scree {
namespace {

Ticket<ByteImage> without_alpha(Ticket<HostImage> copied) {
    SCREE_AWAIT_INTO(const HostImage& rgba, copied);
    const size_t pixels = static_cast<size_t>(rgba.width) * rgba.height;
    ByteImage image{rgba.width, rgba.height, 3, std::vector<uint8_t>(pixels * 3)};
    for (size_t i = 0; i < pixels; ++i)
        std::copy_n(static_cast<const uint8_t*>(rgba.pixels.get()) + i * 4, 3, &image.values[i * 3]);
    co_return image;
}

}  // namespace

Ticket<ByteImage> App::capture(const GpuImage& picture) {
    return without_alpha(read_image(device(), picture));
}

}  // namespace scree
