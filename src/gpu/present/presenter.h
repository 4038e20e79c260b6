#pragma once

#include <scree/device.h>
#include <vulkan/vulkan_core.h>

#include <array>
#include <functional>
#include <memory>

#include "gpu/context.h"
#include "gpu/present/swapchain.h"

namespace scree::gpu {

inline constexpr uint32_t kFramesInFlight = 2;

/// Shows pictures in a window, with an overlay on top.
class Presenter {
public:
    /// Records draws inside render_pass().
    using Overlay = std::function<void(VkCommandBuffer commands)>;

    /// Takes over `surface`, also when it fails.
    [[nodiscard]] static Result<std::unique_ptr<Presenter>> create(std::shared_ptr<Context> context,
                                                                   VkSurfaceKHR surface);
    Presenter(std::shared_ptr<Context> context, VkSurfaceKHR surface);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    /// Waits until one more frame would not be more than kFramesInFlight.
    Result<> wait_for_turn();
    /// Queues `picture`, stretched over a window of this many pixels; without pixels, a dark background.
    /// Shows nothing while the window has no area.
    Result<> present(const GpuImage& picture, VkExtent2D window, const Overlay& overlay);

    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] VkRenderPass render_pass() const { return swapchain_.render_pass(); }
    /// Has room for the overlay's few textures.
    [[nodiscard]] VkDescriptorPool descriptor_pool() const { return descriptor_pool_; }

private:
    struct Frame {
        VkSemaphore acquired = VK_NULL_HANDLE;
        Serial serial = 0;
    };

    Result<> open();
    Result<> fit_stage(VkExtent2D size);
    void drop_stage();
    void record_picture(VkCommandBuffer commands, const GpuImage& picture, VkImage target);
    void record_overlay(VkCommandBuffer commands, VkFramebuffer target, const Overlay& overlay);

    std::shared_ptr<Context> context_;
    Swapchain swapchain_;
    VkDescriptorPool descriptor_pool_ = VK_NULL_HANDLE;
    std::array<Frame, kFramesInFlight> frames_;
    uint32_t turn_ = 0;

    // Only images can be scaled by a blit, so the picture passes through one.
    VkImage stage_ = VK_NULL_HANDLE;
    VkDeviceMemory stage_memory_ = VK_NULL_HANDLE;
    VkExtent2D stage_size_{};
};

}  // namespace scree::gpu
