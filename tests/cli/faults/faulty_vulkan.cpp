// A library for LD_PRELOAD that makes things go wrong. SCREE_FAULT is "lost",
// "full" or "interrupt", and SCREE_FAULT_AFTER the number of submissions that succeed.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace {

int submissions = 0;

bool strikes(const std::string& fault) {
    const char* chosen = std::getenv("SCREE_FAULT");
    const char* after = std::getenv("SCREE_FAULT_AFTER");
    return chosen != nullptr && after != nullptr && fault == chosen && submissions >= std::stoi(after);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* batches, VkFence fence) {
    if (strikes("interrupt")) std::raise(SIGINT);
    if (strikes("lost")) return VK_ERROR_DEVICE_LOST;
    ++submissions;
    return reinterpret_cast<PFN_vkQueueSubmit>(dlsym(RTLD_NEXT, "vkQueueSubmit"))(queue, count, batches,
                                                                                  fence);
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                          const VkAllocationCallbacks* hooks, VkDeviceMemory* memory) {
    if (strikes("full")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return reinterpret_cast<PFN_vkAllocateMemory>(dlsym(RTLD_NEXT, "vkAllocateMemory"))(device, info, hooks,
                                                                                        memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
