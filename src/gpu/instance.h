#pragma once

#include <scree/device.h>
#include <vulkan/vulkan_core.h>

#include <memory>
#include <string>
#include <vector>

namespace scree::gpu {

/// Vulkan's result in words.
std::string describe(VkResult result);
/// An error that begins "cannot `doing`", unless `result` is a success.
Result<> check(VkResult result, std::string_view doing);

/// A physical device, with what Scree needs to know of it.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceInfo info;
    VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
    VkPhysicalDeviceMemoryProperties memory{};
    uint32_t queue_family = 0;
    uint64_t max_buffer_bytes = 0;
    double ms_per_timestamp = 0;  ///< 0 if the queue has no timestamps.
};

/// For a device that a game has opened. Fails unless Scree can use it, with that queue family.
Result<Adapter> adapter_of(VkPhysicalDevice handle, uint32_t queue_family);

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
    /// The usable adapter that DeviceDesc::name asks for.
    [[nodiscard]] Result<Adapter> choose(const std::string& name) const;

private:
    VkInstance handle_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::function<void(std::string_view)> on_message_;
};

}  // namespace scree::gpu
