// Copies of a renderer's images to host memory that do not block. It uses the engine's Vulkan interop header,
// as a game with Vulkan code of its own would.
#pragma once

#include <scree/vulkan.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace scree::c_api {

/// A mapped buffer, with what it takes to copy into it. The device must outlive it.
class StagingBuffer {
public:
    StagingBuffer(const VulkanHandles& vulkan, uint64_t bytes);
    StagingBuffer(const StagingBuffer&) = delete;
    StagingBuffer& operator=(const StagingBuffer&) = delete;
    /// Waits for the copy.
    ~StagingBuffer();

    /// Queues a copy of the images, one after the other. The last copy must be done.
    void copy(std::span<const GpuImage> images);
    /// Whether wait() would return at once.
    [[nodiscard]] bool done() const;
    void wait() const;

    [[nodiscard]] uint64_t bytes() const { return bytes_; }
    [[nodiscard]] const std::byte* data() const { return static_cast<const std::byte*>(mapped_); }

private:
    void create();
    void release();

    VulkanHandles vulkan_;
    uint64_t bytes_;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkFence fence_ = VK_NULL_HANDLE;
    void* mapped_ = nullptr;
    bool submitted_ = false;
};

/// Reuses staging buffers from frame to frame.
class Readback {
public:
    explicit Readback(const Device& device) : vulkan_(vulkan_handles(device)) {}

    /// Queues a copy of the images. The buffer is not reused while the caller holds it.
    [[nodiscard]] std::shared_ptr<const StagingBuffer> read(std::span<const GpuImage> images);
    /// The engine does not know of the copies, so call this before anything that may free their sources.
    void wait() const;

private:
    VulkanHandles vulkan_;
    std::vector<std::shared_ptr<StagingBuffer>> buffers_;
};

inline uint64_t bytes_of(const GpuImage& image) { return uint64_t{4} * image.width * image.height; }

}  // namespace scree::c_api
