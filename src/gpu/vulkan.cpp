#include <scree/vulkan.h>

#include "core/access.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree {

Result<Device> adopt_device(const VulkanHandles& handles, const DeviceDesc& desc) {
    if (handles.instance == VK_NULL_HANDLE || handles.physical_device == VK_NULL_HANDLE ||
        handles.device == VK_NULL_HANDLE || handles.queue == VK_NULL_HANDLE) {
        return fail("adopting a device needs its instance, physical device, device and queue");
    }
    SCREE_ASSIGN(auto context, gpu::Context::adopt(handles, desc));
    return Access::make<Device>(std::move(context));
}

VulkanHandles vulkan_handles(const Device& device) {
    const gpu::Context& context = *context_of(device);
    return {context.instance(),
            context.physical_device(),
            context.device(),
            context.queue_family(),
            context.queue(),
            context.queue_family(gpu::QueueKind::kAsync),
            context.queue(gpu::QueueKind::kAsync)};
}

VkBuffer vulkan_buffer(const GpuImage& image) {
    return image.pixels != nullptr ? image.pixels->handle() : VK_NULL_HANDLE;
}

}  // namespace scree
