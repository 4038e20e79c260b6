#pragma once

#include <scree/device.h>
#include <vulkan/vulkan_core.h>

#include <memory>
#include <string>
#include <vector>

#include "gpu/adapter.h"

namespace scree::gpu {

/// Vulkan's result in words.
std::string describe(VkResult result);
/// An error that begins "cannot `doing`", unless `result` is a success.
Result<> check(VkResult result, std::string_view doing);

bool has_extension(VkPhysicalDevice handle, std::string_view name);

/// Makes a new surface for a window. The caller destroys it.
using SurfaceMaker = std::function<Result<VkSurfaceKHR>(VkInstance)>;

/// The budget and the usage of each heap for this process. Empty without VK_EXT_memory_budget.
std::optional<VkPhysicalDeviceMemoryBudgetPropertiesEXT> reported_budget(const Adapter& adapter);

/// For a device that a game has opened. Fails unless Scree can use it, with that queue family.
Result<Adapter> adapter_of(VkPhysicalDevice handle, uint32_t queue_family);
/// Fails unless that family can hold the async queue.
Result<> use_async_family(Adapter& adapter, uint32_t family);

class Instance {
public:
    [[nodiscard]] static Result<std::unique_ptr<Instance>> create(const DeviceDesc& desc);
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    [[nodiscard]] VkInstance handle() const { return handle_; }
    /// Fails if there is none.
    [[nodiscard]] Result<std::vector<Adapter>> adapters() const;
    /// The usable adapter that DeviceDesc::name asks for. With `make_surface`, it can draw into that window.
    [[nodiscard]] Result<Adapter> choose(const DeviceDesc& desc, const SurfaceMaker& make_surface) const;

private:
    VkInstance handle_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::function<void(std::string_view)> on_message_;
};

}  // namespace scree::gpu
