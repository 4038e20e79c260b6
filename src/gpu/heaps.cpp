#include "gpu/heaps.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace scree::gpu {
namespace {

constexpr VkMemoryPropertyFlags kLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags kMappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr VkMemoryPropertyFlags kCached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

// Types with other flags, such as protected ones, need features that Scree does not enable.
bool is_ordinary(const VkMemoryType& type) {
    return (type.propertyFlags & ~(kLocal | kMappable | kCached)) == 0;
}

// The numbers of the heaps that Memory::kDevice comes from.
std::vector<uint32_t> device_heaps(const Heaps& heaps) {
    const VkPhysicalDeviceMemoryProperties& memory = heaps.properties;
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        const VkMemoryType& type = memory.memoryTypes[index];
        const bool suits = is_ordinary(type) && (heaps.unified || (type.propertyFlags & kLocal) != 0);
        if (suits && std::ranges::count(found, type.heapIndex) == 0) found.push_back(type.heapIndex);
    }
    if (heaps.unified || found.empty()) return found;
    // A discrete card's other device-local heap is the small part that the host can map (the BAR).
    return {std::ranges::max(found, {}, [&](uint32_t heap) { return memory.memoryHeaps[heap].size; })};
}

}  // namespace

uint64_t device_memory_bytes(const Heaps& heaps) {
    uint64_t bytes = 0;
    for (const uint32_t heap : device_heaps(heaps)) bytes += heaps.properties.memoryHeaps[heap].size;
    return bytes;
}

uint64_t default_budget(const Heaps& heaps,
                        const std::optional<VkPhysicalDeviceMemoryBudgetPropertiesEXT>& reported) {
    const uint64_t most = device_memory_bytes(heaps) / 4 * 3;
    if (!reported) return most;
    uint64_t available = 0;
    for (const uint32_t heap : device_heaps(heaps))
        available +=
            reported->heapBudget[heap] - std::min(reported->heapUsage[heap], reported->heapBudget[heap]);
    // An eighth is left for what the budget does not count, such as kernels and the window's images. The
    // report is an estimate, and drivers can evict others' memory, so a small world is always worth a try.
    constexpr uint64_t kMin = uint64_t{256} << 20;
    return std::min(most, std::max(available / 8 * 7, kMin));
}

std::vector<uint32_t> memory_types(const Heaps& heaps, const VkMemoryRequirements& needs, Memory kind) {
    const VkPhysicalDeviceMemoryProperties& memory = heaps.properties;
    const auto heap_of = [&](uint32_t type) { return memory.memoryTypes[type].heapIndex; };
    const auto heap_bytes = [&](uint32_t type) { return memory.memoryHeaps[heap_of(type)].size; };
    const auto has = [&](uint32_t type, VkMemoryPropertyFlags flags) {
        return (memory.memoryTypes[type].propertyFlags & flags) == flags;
    };
    std::vector<uint32_t> types;
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1) != 0 && is_ordinary(memory.memoryTypes[type]))
            types.push_back(type);
    }
    if (kind == Memory::kHost) {
        std::erase_if(types, [&](uint32_t type) { return !has(type, kMappable); });
        std::ranges::stable_sort(types, std::greater(), [&](uint32_t type) {
            return std::tuple(has(type, kCached), !has(type, kLocal), heap_bytes(type));
        });
    } else {
        // A discrete card does not overflow into the host's memory, where kernels run tens of times slower.
        const std::vector<uint32_t> own = device_heaps(heaps);
        const auto is_foreign = [&](uint32_t type) { return std::ranges::count(own, heap_of(type)) == 0; };
        if (!std::ranges::all_of(types, is_foreign)) std::erase_if(types, is_foreign);
        // The largest heap comes first, which leaves a carve-out to the desktop.
        std::ranges::stable_sort(types, std::greater(), [&](uint32_t type) {
            return std::tuple(heap_bytes(type), has(type, kLocal), !has(type, kMappable),
                              !has(type, kCached));
        });
    }
    std::erase_if(types, [&](uint32_t type) { return heap_bytes(type) < needs.size; });
    return types;
}

}  // namespace scree::gpu
