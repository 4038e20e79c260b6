#include "gpu/adapter.h"

#include <algorithm>

#include "core/text.h"
#include "core/try.h"
#include "gpu/commands.h"

namespace scree::gpu {
namespace {

int preference(const Adapter& adapter) {
    if (!adapter.info.lacks.empty()) return 0;
    if (!adapter.presents) return 1;
    if (adapter.type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 4;
    return adapter.info.software ? 2 : 3;
}

Error cannot_present(std::span<const Adapter> all, const Adapter& chosen) {
    const Adapter& best = *std::ranges::max_element(all, {}, preference);
    if (!best.presents || !best.info.lacks.empty()) {
        return fail(
            "no usable Vulkan device can draw on this display; install the Vulkan driver of the GPU that it "
            "is connected to, or mesa-vulkan-drivers");
    }
    return fail(ErrorCode::kUnsupported,
                "the Vulkan device '{}' cannot draw on this display; choose '{}', which can",
                chosen.info.name, best.info.name);
}

}  // namespace

std::string missing_limits(const VkPhysicalDeviceLimits& limits) {
    std::string missing;
    const auto require = [&](const std::string& name, uint32_t has, uint32_t needed) {
        if (has >= needed) return;
        missing += fmt::format("{}a {} of {} (it has {})", missing.empty() ? "" : ", ", name, needed, has);
    };
    require("maxComputeWorkGroupInvocations", limits.maxComputeWorkGroupInvocations, kNeededInvocations);
    for (size_t axis = 0; axis < 3; ++axis) {
        require(fmt::format("maxComputeWorkGroupSize[{}]", axis), limits.maxComputeWorkGroupSize[axis],
                kNeededGroupSize[axis]);
        require(fmt::format("maxComputeWorkGroupCount[{}]", axis), limits.maxComputeWorkGroupCount[axis],
                kNeededGroupCount);
    }
    require("maxComputeSharedMemorySize", limits.maxComputeSharedMemorySize, kNeededSharedBytes);
    require("maxPushConstantsSize", limits.maxPushConstantsSize, kMaxArgsBytes);
    return missing;
}

bool can_be_async(const VkQueueFamilyProperties& family, const VkQueueFamilyProperties& main) {
    return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0 &&
           (family.timestampValidBits > 0 || main.timestampValidBits == 0);
}

std::optional<uint32_t> choose_async_family(std::span<const VkQueueFamilyProperties> families,
                                            uint32_t main) {
    for (uint32_t family = 0; family < families.size(); ++family) {
        const bool draws = (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0;
        if (family != main && !draws && can_be_async(families[family], families[main])) return family;
    }
    return std::nullopt;
}

Result<Adapter> choose_adapter(std::span<const Adapter> all, const std::string& name) {
    // Longer numbers, such as 4090, are parts of names.
    const bool is_index =
        !name.empty() && name.size() <= 2 && name.find_first_not_of("0123456789") == std::string::npos;
    const Adapter* best = nullptr;
    std::string names;
    for (size_t index = 0; index < all.size(); ++index) {
        const Adapter& adapter = all[index];
        names += fmt::format("{}'{}'", index == 0 ? "" : ", ", adapter.info.name);
        if (name == std::to_string(index)) {
            best = &adapter;
            break;
        }
        if (is_index || lower_case(adapter.info.name).find(lower_case(name)) == std::string::npos) continue;
        if (best == nullptr || preference(adapter) > preference(*best)) best = &adapter;
    }
    if (best == nullptr) return fail("no Vulkan device matches '{}'; this machine has {}", name, names);
    if (!best->info.lacks.empty()) {
        return fail(ErrorCode::kUnsupported,
                    "the Vulkan device '{}' lacks {}; update its driver or choose another", best->info.name,
                    best->info.lacks);
    }
    if (!best->presents) return cannot_present(all, *best);
    return *best;
}

}  // namespace scree::gpu
