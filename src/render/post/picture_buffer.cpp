#include "render/post/picture_buffer.h"

#include <algorithm>
#include <cmath>

namespace scree {

PixelSize PixelSize::scaled(double scale) const {
    // The epsilon keeps rounding from adding a row when the product is a whole number.
    const int rows = std::max(static_cast<int>(std::ceil(height * scale - 1e-6)), 1);
    return {static_cast<int>((int64_t{width} * rows + height - 1) / height), rows};
}

Result<gpu::Buffer> allocate_large(gpu::Context& context, uint64_t bytes, PixelSize picture) {
    const bool crowds = bytes > context.free_bytes() / 4;
    return context.allocate_unshared(bytes, crowds ? gpu::Memory::kHost : gpu::Memory::kDevice,
                                     picture_purpose(picture));
}

Result<> PictureBuffer::resize(gpu::Context& context, PixelSize size, PixelSize capacity) {
    const uint64_t wanted = capacity.pixels() * kPixelBytes;
    if (buffer.bytes() < size.pixels() * kPixelBytes || buffer.bytes() > 4 * wanted) {
        *this = {};
        SCREE_ASSIGN(buffer, context.allocate(wanted, gpu::Memory::kDevice, picture_purpose(size)));
    }
    width = size.width;
    height = size.height;
    return {};
}

}  // namespace scree
