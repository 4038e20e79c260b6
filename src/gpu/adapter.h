// What Scree needs of a physical device, and the choice among several.
#pragma once

#include <scree/device.h>
#include <vulkan/vulkan_core.h>

#include <array>
#include <optional>
#include <span>
#include <string>

#include "gpu/heaps.h"

namespace scree::gpu {

/// A physical device, with what Scree needs to know of it.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceInfo info;
    VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
    Heaps heaps;
    uint32_t queue_family = 0;
    std::optional<uint32_t> async_family;  ///< That of the async queue, if there is one; see queue_order.h.
    uint64_t max_buffer_bytes = 0;
    double ms_per_timestamp = 0;  ///< 0 if the queue has no timestamps.
    bool presents = true;         ///< False only if there is a window, and this device cannot draw into it.
};

/// The most that any kernel takes. A test compares them with the kernels' SPIR-V.
inline constexpr uint32_t kNeededInvocations = 256;
inline constexpr std::array<uint32_t, 3> kNeededGroupSize{256, 16, 4};
inline constexpr uint32_t kNeededSharedBytes = 32 << 10;
/// On each axis of a dispatch.
inline constexpr uint32_t kNeededGroupCount = 65535;

/// The compute limits that are too low, in words that complete "it lacks ...". Empty if there are none.
std::string missing_limits(const VkPhysicalDeviceLimits& limits);

/// Whether it computes, and has timestamps if the main queue's family does.
bool can_be_async(const VkQueueFamilyProperties& family, const VkQueueFamilyProperties& main);
/// A family that cannot draw: that is how drivers offer queues that run beside the main one.
std::optional<uint32_t> choose_async_family(std::span<const VkQueueFamilyProperties> families, uint32_t main);

/// The adapter that DeviceDesc::name asks for, or the best one. Fails unless it is usable and presents.
Result<Adapter> choose_adapter(std::span<const Adapter> all, const std::string& name);

}  // namespace scree::gpu
