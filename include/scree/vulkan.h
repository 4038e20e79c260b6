// Module: gpu
// For a game that has Vulkan code of its own. scree.h leaves this header out.
//
// Scree submits to its queues from within its own calls, so no other thread may use them meanwhile. Its
// commands end with a barrier: what a game submits to `queue` after a call sees that call's results. A game
// that reads one of Scree's buffers ends with a barrier too, so that Scree's next frame does not overwrite it
// early.
#pragma once

#include <scree/device.h>
#include <vulkan/vulkan_core.h>

namespace scree {

struct VulkanHandles {
    VkInstance instance = VK_NULL_HANDLE;  ///< For Vulkan 1.2 or later.
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    /// With bufferDeviceAddress, scalarBlockLayout and shaderInt64 enabled.
    VkDevice device = VK_NULL_HANDLE;
    uint32_t queue_family = 0;  ///< With compute. Drawing meshes needs graphics too.
    VkQueue queue = VK_NULL_HANDLE;
    /// Optional: a queue on which a tick runs while the previous frame is denoised and tone-mapped. Its
    /// family needs compute and timestamps, and gains most without graphics. The device must have
    /// timelineSemaphore enabled, which Scree cannot check. From vulkan_handles, it is null unless the device
    /// uses one.
    uint32_t async_queue_family = 0;
    VkQueue async_queue = VK_NULL_HANDLE;
};

/// Runs Scree on a game's own device, which must outlive the result and all that is created from it. Of
/// `desc`, only `budget_bytes`, `cache_folder` and `low_detail` apply.
[[nodiscard]] Result<Device> adopt_device(const VulkanHandles& handles, const DeviceDesc& desc = {});

/// They are valid for as long as the device is.
[[nodiscard]] VulkanHandles vulkan_handles(const Device& device);

/// The buffer that holds an image's pixels, without padding, from its start. It can be the source of a copy,
/// or a storage buffer, and has a device address.
[[nodiscard]] VkBuffer vulkan_buffer(const GpuImage& image);

}  // namespace scree
