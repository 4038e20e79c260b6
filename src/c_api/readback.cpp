#include "c_api/readback.h"

#include <algorithm>

#include "c_api/errors.h"

namespace scree::c_api {
namespace {

void check_vulkan(VkResult result) {
    if (result == VK_SUCCESS) return;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        throw Failure(SCREE_ERROR_OUT_OF_MEMORY,
                      "there is no memory to read a picture into; destroy the tickets of earlier ones");
    }
    throw Failure(SCREE_ERROR_DEVICE,
                  fmt::format("the device failed to read a picture (VkResult {})", static_cast<int>(result)));
}

/// Cached memory if there is any, since the host reads the other kind many times more slowly.
uint32_t host_memory_type(VkPhysicalDevice device, uint32_t allowed_types) {
    constexpr VkMemoryPropertyFlags kMappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryPropertyFlags wanted : {kMappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, kMappable}) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            const bool allowed = (allowed_types >> type & 1) != 0;
            if (allowed && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) return type;
        }
    }
    throw Failure(SCREE_ERROR_UNSUPPORTED, "the device has no memory that the host can read");
}

}  // namespace

StagingBuffer::StagingBuffer(const VulkanHandles& vulkan, uint64_t bytes) : vulkan_(vulkan), bytes_(bytes) {
    try {
        create();
    } catch (...) {
        release();
        throw;
    }
}

StagingBuffer::~StagingBuffer() { release(); }

void StagingBuffer::create() {
    const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = bytes_,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check_vulkan(vkCreateBuffer(vulkan_.device, &buffer, nullptr, &buffer_));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(vulkan_.device, buffer_, &needs);
    const VkMemoryAllocateInfo memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = host_memory_type(vulkan_.physical_device, needs.memoryTypeBits)};
    check_vulkan(vkAllocateMemory(vulkan_.device, &memory, nullptr, &memory_));
    check_vulkan(vkBindBufferMemory(vulkan_.device, buffer_, memory_, 0));
    check_vulkan(vkMapMemory(vulkan_.device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = vulkan_.queue_family};
    check_vulkan(vkCreateCommandPool(vulkan_.device, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool_,
                                               .commandBufferCount = 1};
    check_vulkan(vkAllocateCommandBuffers(vulkan_.device, &commands, &commands_));
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check_vulkan(vkCreateFence(vulkan_.device, &fence, nullptr, &fence_));
}

void StagingBuffer::release() {
    if (submitted_) vkWaitForFences(vulkan_.device, 1, &fence_, VK_TRUE, UINT64_MAX);
    vkDestroyFence(vulkan_.device, fence_, nullptr);
    vkDestroyCommandPool(vulkan_.device, pool_, nullptr);
    vkDestroyBuffer(vulkan_.device, buffer_, nullptr);
    vkFreeMemory(vulkan_.device, memory_, nullptr);
}

void StagingBuffer::copy(std::span<const GpuImage> images) {
    submitted_ = false;
    check_vulkan(vkResetFences(vulkan_.device, 1, &fence_));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check_vulkan(vkBeginCommandBuffer(commands_, &begin));
    VkBufferCopy part{};
    for (const GpuImage& image : images) {
        part = {.dstOffset = part.dstOffset + part.size, .size = bytes_of(image)};
        vkCmdCopyBuffer(commands_, vulkan_buffer(image), buffer_, 1, &part);
    }
    // The host sees the copy, and the engine's next frame does not overwrite the images before it.
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0,
                         nullptr, 0, nullptr);
    check_vulkan(vkEndCommandBuffer(commands_));
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check_vulkan(vkQueueSubmit(vulkan_.queue, 1, &submit, fence_));
    submitted_ = true;
}

bool StagingBuffer::done() const {
    return !submitted_ || vkGetFenceStatus(vulkan_.device, fence_) != VK_NOT_READY;
}

void StagingBuffer::wait() const {
    if (submitted_) check_vulkan(vkWaitForFences(vulkan_.device, 1, &fence_, VK_TRUE, UINT64_MAX));
}

std::shared_ptr<const StagingBuffer> Readback::read(std::span<const GpuImage> images) {
    uint64_t bytes = 0;
    for (const GpuImage& image : images) bytes += bytes_of(image);
    const auto is_free = [](const auto& buffer) { return buffer.use_count() == 1 && buffer->done(); };
    const auto fits = [&](const auto& buffer) { return buffer->bytes() >= bytes; };
    std::erase_if(buffers_, [&](const auto& buffer) { return is_free(buffer) && !fits(buffer); });

    const auto found =
        std::ranges::find_if(buffers_, [&](const auto& buffer) { return is_free(buffer) && fits(buffer); });
    const std::shared_ptr<StagingBuffer>& chosen =
        found != buffers_.end() ? *found
                                : buffers_.emplace_back(std::make_shared<StagingBuffer>(vulkan_, bytes));
    chosen->copy(images);
    return chosen;
}

void Readback::wait() const {
    for (const std::shared_ptr<StagingBuffer>& buffer : buffers_) buffer->wait();
}

}  // namespace scree::c_api
