// Which of a device's memory Scree uses. These are pure functions of what the driver reports.
#pragma once

#include <vulkan/vulkan_core.h>

#include <optional>
#include <vector>

#include "gpu/buffer.h"

namespace scree::gpu {

struct Heaps {
    VkPhysicalDeviceMemoryProperties properties{};
    /// Whether the device works in the host's memory, as an integrated GPU does. Its device-local heap may
    /// then be only a small carve-out.
    bool unified = false;
};

/// The size of the heaps that Memory::kDevice comes from: all of a unified device's, and otherwise the
/// largest device-local one.
uint64_t device_memory_bytes(const Heaps& heaps);

/// Three quarters of device_memory_bytes, or less if VK_EXT_memory_budget has `reported` that this process
/// cannot have so much more.
uint64_t default_budget(const Heaps& heaps,
                        const std::optional<VkPhysicalDeviceMemoryBudgetPropertiesEXT>& reported);

/// The memory types to try, the best first. A later one serves when the heap of an earlier one is full.
std::vector<uint32_t> memory_types(const Heaps& heaps, const VkMemoryRequirements& needs, Memory kind);

}  // namespace scree::gpu
