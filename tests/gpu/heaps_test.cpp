// The choice of memory, on layouts like those that real drivers report.
#include "gpu/heaps.h"

#include <gmock/gmock.h>

namespace scree::test {
namespace {

using testing::ElementsAre;

constexpr uint64_t kMib = 1 << 20;
constexpr uint64_t kGib = 1 << 30;
constexpr uint32_t kLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr uint32_t kMapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr uint32_t kCached = kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

gpu::Heaps layout(bool unified, const std::vector<uint64_t>& sizes, const std::vector<VkMemoryType>& types) {
    gpu::Heaps heaps{.unified = unified};
    VkPhysicalDeviceMemoryProperties& memory = heaps.properties;
    for (const uint64_t size : sizes) memory.memoryHeaps[memory.memoryHeapCount++].size = size;
    for (const VkMemoryType& type : types) {
        memory.memoryTypes[memory.memoryTypeCount++] = type;
        if ((type.propertyFlags & kLocal) != 0)
            memory.memoryHeaps[type.heapIndex].flags = VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
    }
    return heaps;
}

gpu::Heaps amd_apu() {
    return layout(true, {256 * kMib, 7936 * kMib},
                  {{kLocal, 0},
                   {kMapped, 1},
                   {kLocal | kMapped, 0},
                   {kCached, 1},
                   {kMapped | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD, 1}});
}

gpu::Heaps nvidia() {
    return layout(false, {8 * kGib, 24 * kGib, 246 * kMib},
                  {{0, 1}, {kLocal, 0}, {kMapped, 1}, {kCached, 1}, {kLocal | kMapped, 2}});
}

std::vector<uint32_t> device_types(const gpu::Heaps& heaps, uint64_t bytes = kMib, uint32_t allowed = ~0U) {
    return gpu::memory_types(heaps, {bytes, 16, allowed}, gpu::Memory::kDevice);
}

std::vector<uint32_t> host_types(const gpu::Heaps& heaps) {
    return gpu::memory_types(heaps, {kMib, 16, ~0U}, gpu::Memory::kHost);
}

TEST(Heaps, ApuWithASmallCarveOutWorksInSharedMemory) {
    EXPECT_EQ(gpu::device_memory_bytes(amd_apu()), 8 * kGib);
    EXPECT_EQ(gpu::default_budget(amd_apu(), {}), 6 * kGib);
    EXPECT_THAT(device_types(amd_apu()), ElementsAre(1, 3, 0, 2));
    EXPECT_THAT(device_types(amd_apu(), kGib), ElementsAre(1, 3));
    EXPECT_THAT(device_types(amd_apu(), kMib, 1), ElementsAre(0)) << "an image that must be device-local";
    EXPECT_THAT(host_types(amd_apu()), ElementsAre(3, 1, 2));
}

TEST(Heaps, ApuWithALargeCarveOutOverflowsIntoSharedMemory) {
    const gpu::Heaps apu = layout(true, {2 * kGib, 4 * kGib}, {{kLocal, 1}, {kMapped, 0}, {kCached, 0}});
    EXPECT_EQ(gpu::device_memory_bytes(apu), 6 * kGib);
    EXPECT_THAT(device_types(apu), ElementsAre(0, 1, 2));
}

TEST(Heaps, DiscreteCardUsesNeitherItsBarNorTheHostForDeviceMemory) {
    EXPECT_EQ(gpu::device_memory_bytes(nvidia()), 8 * kGib);
    EXPECT_THAT(device_types(nvidia()), ElementsAre(1));
    EXPECT_THAT(host_types(nvidia()), ElementsAre(3, 2, 4));
}

TEST(Heaps, IntelAndLavapipeHaveOneHeapForEverything) {
    const gpu::Heaps intel = layout(true, {12 * kGib},
                                    {{kLocal | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0},
                                     {kLocal | kMapped, 0},
                                     {kLocal | kCached, 0},
                                     {kLocal, 0}});
    EXPECT_EQ(gpu::device_memory_bytes(intel), 12 * kGib);
    EXPECT_THAT(device_types(intel), ElementsAre(3, 1, 2));
    EXPECT_THAT(host_types(intel), ElementsAre(2, 1));
    const gpu::Heaps lavapipe = layout(true, {2 * kGib}, {{kLocal | kCached, 0}});
    EXPECT_EQ(gpu::default_budget(lavapipe, {}), 1536 * kMib);
    EXPECT_THAT(device_types(lavapipe), ElementsAre(0));
    EXPECT_THAT(host_types(lavapipe), ElementsAre(0));
}

TEST(Heaps, DefaultBudgetFollowsWhatTheDriverHasLeft) {
    const auto budget = [](const gpu::Heaps& heaps, uint64_t allowed, uint64_t used) {
        return gpu::default_budget(heaps, VkPhysicalDeviceMemoryBudgetPropertiesEXT{
                                              .heapBudget = {allowed, 4 * kGib}, .heapUsage = {used}});
    };
    EXPECT_EQ(budget(nvidia(), 8 * kGib, 0), 6 * kGib);
    EXPECT_EQ(budget(nvidia(), 2 * kGib, 0), 1792 * kMib) << "other programs hold the rest";
    EXPECT_EQ(budget(nvidia(), 8 * kGib, 7 * kGib), 896 * kMib) << "the game holds the rest";
    EXPECT_EQ(budget(nvidia(), kGib, 2 * kGib), 256 * kMib);
    EXPECT_EQ(budget(amd_apu(), 100 * kMib, 200 * kMib), 3584 * kMib);
}

}  // namespace
}  // namespace scree::test
