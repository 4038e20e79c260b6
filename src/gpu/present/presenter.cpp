#include "gpu/present/presenter.h"

#include <tuple>
#include <utility>

#include "core/try.h"

namespace scree::gpu {
namespace {

constexpr VkImageSubresourceRange kWholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
constexpr VkImageSubresourceLayers kOnlyLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
constexpr VkClearColorValue kBackground{{0.07F, 0.08F, 0.10F, 1}};
constexpr uint32_t kOverlayTextures = 16;

// Orders a transfer after all earlier work on the image.
void transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = kWholeImage,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

VkOffset3D far_corner(VkExtent2D size) {
    return {static_cast<int32_t>(size.width), static_cast<int32_t>(size.height), 1};
}

}  // namespace

Result<std::unique_ptr<Presenter>> Presenter::create(std::shared_ptr<Context> context, VkSurfaceKHR surface) {
    auto presenter = std::make_unique<Presenter>(std::move(context), surface);
    SCREE_TRY(presenter->open());
    return presenter;
}

Presenter::Presenter(std::shared_ptr<Context> context, VkSurfaceKHR surface)
    : context_(std::move(context)), swapchain_(context_, surface) {}

Presenter::~Presenter() {
    drop_stage();
    for (const Frame& frame : frames_) vkDestroySemaphore(context_->device(), frame.acquired, nullptr);
    vkDestroyDescriptorPool(context_->device(), descriptor_pool_, nullptr);
}

Result<> Presenter::open() {
    SCREE_TRY(swapchain_.open());
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (Frame& frame : frames_) {
        SCREE_TRY(check(vkCreateSemaphore(context_->device(), &semaphore, nullptr, &frame.acquired),
                        "create a semaphore"));
    }
    const VkDescriptorPoolSize textures{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kOverlayTextures};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
        .maxSets = kOverlayTextures,
        .poolSizeCount = 1,
        .pPoolSizes = &textures,
    };
    return check(vkCreateDescriptorPool(context_->device(), &pool, nullptr, &descriptor_pool_),
                 "create a descriptor pool");
}

Result<> Presenter::wait_for_turn() { return context_->wait(frames_[turn_].serial); }

Result<> Presenter::present(const GpuImage& picture, VkExtent2D window, const Overlay& overlay) {
    SCREE_TRY(wait_for_turn());
    if (picture.pixels != nullptr) {
        SCREE_TRY(fit_stage({static_cast<uint32_t>(picture.width), static_cast<uint32_t>(picture.height)}));
    }
    Frame& frame = frames_[turn_];
    SCREE_ASSIGN(const auto target, swapchain_.acquire(window, frame.acquired));
    // With no frame to mark how far the GPU has come, work would pile up behind a hidden window.
    if (!target) return context_->wait_idle();

    SCREE_ASSIGN(Commands* const commands, context_->begin(Scope::kPictures));
    commands->pass("present");
    VkCommandBuffer handle = commands->raw();
    record_picture(handle, picture, target->image);
    record_overlay(handle, target->framebuffer, overlay);
    SCREE_ASSIGN(frame.serial, context_->submit(*commands, {frame.acquired, target->drawn}));
    turn_ = (turn_ + 1) % kFramesInFlight;
    return swapchain_.present(*target);
}

Result<> Presenter::fit_stage(VkExtent2D size) {
    if (size.width == stage_size_.width && size.height == stage_size_.height) return {};
    drop_stage();
    VkDevice device = context_->device();
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = swapchain_.encodes() ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {size.width, size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    SCREE_TRY(check(vkCreateImage(device, &image, nullptr, &stage_), "create the window's picture"));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, stage_, &needs);
    SCREE_ASSIGN(stage_memory_,
                 context_->allocate_memory(needs, Memory::kDevice, "allocate the window's picture"));
    SCREE_TRY(check(vkBindImageMemory(device, stage_, stage_memory_, 0), "allocate the window's picture"));
    stage_size_ = size;
    return {};
}

void Presenter::drop_stage() {
    std::ignore = context_->wait_idle();  // A device that has failed uses nothing any more.
    vkDestroyImage(context_->device(), std::exchange(stage_, VK_NULL_HANDLE), nullptr);
    vkFreeMemory(context_->device(), std::exchange(stage_memory_, VK_NULL_HANDLE), nullptr);
    stage_size_ = {};
}

void Presenter::record_picture(VkCommandBuffer commands, const GpuImage& picture, VkImage target) {
    constexpr VkImageLayout kWritten = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageLayout kRead = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    transition(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, kWritten);
    if (picture.pixels == nullptr) {
        vkCmdClearColorImage(commands, target, kWritten, &kBackground, 1, &kWholeImage);
        return;
    }
    transition(commands, stage_, VK_IMAGE_LAYOUT_UNDEFINED, kWritten);
    const VkBufferImageCopy copy{
        .bufferOffset = picture.pixels->offset(),
        .imageSubresource = kOnlyLayer,
        .imageExtent = {stage_size_.width, stage_size_.height, 1},
    };
    vkCmdCopyBufferToImage(commands, picture.pixels->handle(), stage_, kWritten, 1, &copy);
    transition(commands, stage_, kWritten, kRead);
    const VkImageBlit blit{
        .srcSubresource = kOnlyLayer,
        .srcOffsets = {{}, far_corner(stage_size_)},
        .dstSubresource = kOnlyLayer,
        .dstOffsets = {{}, far_corner(swapchain_.extent())},
    };
    vkCmdBlitImage(commands, stage_, kRead, target, kWritten, 1, &blit, VK_FILTER_LINEAR);
}

void Presenter::record_overlay(VkCommandBuffer commands, VkFramebuffer target, const Overlay& overlay) {
    const VkRenderPassBeginInfo pass{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = swapchain_.render_pass(),
        .framebuffer = target,
        .renderArea = {{}, swapchain_.extent()},
    };
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    overlay(commands);
    vkCmdEndRenderPass(commands);
}

}  // namespace scree::gpu
