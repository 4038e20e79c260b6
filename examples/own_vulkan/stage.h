// The game's own Vulkan 1.3, kept as short as it can be: the first device, a fixed window, one frame at a
// time.
#pragma once

#define GLFW_INCLUDE_VULKAN  // NOLINT(readability-identifier-naming)
#include <GLFW/glfw3.h>

#include <vector>

struct Stage {
    static constexpr int kSide = 400;
    static constexpr uint32_t kFamily = 0;

    /// It and draw throw if a call fails.
    Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    [[nodiscard]] bool is_open() const;
    void draw(VkBuffer picture, VkBuffer depth) const;

    VkInstance instance{};
    VkPhysicalDevice gpu{};
    VkDevice device{};
    VkQueue queue{};

private:
    void open_device();
    void open_swapchain();
    void make_pipeline();

    GLFWwindow* window_ = nullptr;
    VkSurfaceKHR surface_{};
    VkSwapchainKHR swapchain_{};
    std::vector<VkImage> images_;
    std::vector<VkImageView> views_;
    VkPipelineLayout layout_{};
    VkPipeline pipeline_{};
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkFence acquired_{};
};
