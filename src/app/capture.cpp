#include <scree/app.h>

#include <algorithm>

#include "core/access.h"
#include "core/operation.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree {
namespace {

ByteImage without_alpha(const uint8_t* rgba, int width, int height) {
    const size_t pixels = static_cast<size_t>(width) * height;
    ByteImage image{width, height, 3, std::vector<uint8_t>(pixels * 3)};
    for (size_t i = 0; i < pixels; ++i) std::copy_n(rgba + i * 4, 3, &image.values[i * 3]);
    return image;
}

Ticket<ByteImage> picture_when(Ticket<> copied, gpu::Buffer pixels, int width, int height) {
    SCREE_AWAIT(copied);
    co_return without_alpha(pixels.host<uint8_t>(), width, height);
}

}  // namespace

Ticket<ByteImage> App::capture(const GpuImage& picture) {
    if (picture.pixels == nullptr) return fail("there is no picture to capture");
    const std::shared_ptr<gpu::Context> context = context_of(device());
    const uint64_t bytes = uint64_t{4} * picture.width * picture.height;
    SCREE_ASSIGN(gpu::Buffer buffer, context->allocate(bytes, gpu::Memory::kHost, "a screenshot"));
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin());
    commands->copy(*picture.pixels, 0, buffer, 0, bytes);
    SCREE_ASSIGN(const gpu::Serial serial, context->submit(*commands));
    return picture_when(context->ticket_for(serial), std::move(buffer), picture.width, picture.height);
}

}  // namespace scree
