#pragma once

#include <scree/result.h>
#include <vulkan/vulkan_core.h>

#include <memory>
#include <optional>
#include <vector>

namespace scree::gpu {

class Context;

/// The images of a window, rebuilt whenever they no longer fit it.
class Swapchain {
public:
    struct Target {
        uint32_t index = 0;
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
        VkFramebuffer framebuffer = VK_NULL_HANDLE;
        VkSemaphore drawn = VK_NULL_HANDLE;  ///< Presenting waits for it.
    };

    /// Takes over `surface`.
    Swapchain(std::shared_ptr<Context> context, VkSurfaceKHR surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Call once, before all else. Fails if the device cannot draw into this window.
    Result<> open();

    /// The next image of a window of this size, which may be written once `acquired` is signalled. None if
    /// the window has no area, or changed size meanwhile.
    [[nodiscard]] Result<std::optional<Target>> acquire(VkExtent2D window, VkSemaphore acquired);
    Result<> present(const Target& target);

    /// Takes an image that a transfer has written, and leaves it ready to present. It outlasts resizes.
    [[nodiscard]] VkRenderPass render_pass() const { return render_pass_; }
    [[nodiscard]] VkExtent2D extent() const { return extent_; }
    /// Whether writes to the images are encoded to sRGB.
    [[nodiscard]] bool encodes() const;

private:
    Result<> choose_format();
    Result<> create_render_pass();
    Result<> rebuild();
    Result<> add_target(VkImage image);
    void drop_targets();

    std::shared_ptr<Context> context_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_{};
    VkRenderPass render_pass_ = VK_NULL_HANDLE;
    VkSwapchainKHR handle_ = VK_NULL_HANDLE;
    std::vector<Target> targets_;
    VkExtent2D window_{};
    VkExtent2D extent_{};
    bool stale_ = true;
};

}  // namespace scree::gpu
