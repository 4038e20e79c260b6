#include <scree/readback.h>

#include "core/access.h"
#include "core/operation.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree {
namespace {

Ticket<HostImage> image_when(Ticket<> copied, HostImage image) {
    SCREE_AWAIT(copied);
    co_return image;
}

}  // namespace

Ticket<HostImage> read_image(Device& device, const GpuImage& image) {
    if (image.pixels == nullptr) return fail("there is no picture to read");
    const std::shared_ptr<gpu::Context> context = context_of(device);
    const uint64_t bytes = uint64_t{4} * image.width * image.height;
    SCREE_ASSIGN(gpu::Buffer buffer, context->allocate(bytes, gpu::Memory::kHost, "a copy of a picture"));
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin(gpu::Scope::kPictures));
    commands->copy(*image.pixels, 0, buffer, 0, bytes);
    SCREE_ASSIGN(const gpu::Serial serial, context->submit(*commands));
    const auto owner = std::make_shared<const gpu::Buffer>(std::move(buffer));
    return image_when(context->ticket_for(serial),
                      {{owner, owner->host<std::byte>()}, image.width, image.height});
}

}  // namespace scree
