#include "gpu/present/swapchain.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR& limits, VkExtent2D window) {
    const bool window_decides = limits.currentExtent.width != std::numeric_limits<uint32_t>::max();
    if (window_decides) return limits.currentExtent;
    return {std::clamp(window.width, limits.minImageExtent.width, limits.maxImageExtent.width),
            std::clamp(window.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
}

// The lowest bit is "opaque".
VkCompositeAlphaFlagBitsKHR choose_alpha(VkCompositeAlphaFlagsKHR offered) {
    return static_cast<VkCompositeAlphaFlagBitsKHR>(offered & (~offered + 1));
}

}  // namespace

Swapchain::Swapchain(std::shared_ptr<Context> context, VkSurfaceKHR surface)
    : context_(std::move(context)), surface_(surface) {}

Swapchain::~Swapchain() {
    drop_targets();
    vkDestroySwapchainKHR(context_->device(), handle_, nullptr);
    vkDestroyRenderPass(context_->device(), render_pass_, nullptr);
    vkDestroySurfaceKHR(context_->instance(), surface_, nullptr);
}

Result<> Swapchain::open() {
    VkBool32 supported = VK_FALSE;
    SCREE_TRY(check(vkGetPhysicalDeviceSurfaceSupportKHR(context_->physical_device(),
                                                         context_->queue_family(), surface_, &supported),
                    "query the window"));
    if (supported == VK_FALSE) {
        return fail("the device '{}' cannot draw on this display; choose another", context_->info().name);
    }
    SCREE_TRY(choose_format());
    return create_render_pass();
}

bool Swapchain::encodes() const {
    return format_.format == VK_FORMAT_B8G8R8A8_SRGB || format_.format == VK_FORMAT_R8G8B8A8_SRGB;
}

Result<> Swapchain::choose_format() {
    uint32_t count = 0;
    VkPhysicalDevice adapter = context_->physical_device();
    SCREE_TRY(check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter, surface_, &count, nullptr),
                    "list the window's formats"));
    std::vector<VkSurfaceFormatKHR> offered(count);
    SCREE_TRY(check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter, surface_, &count, offered.data()),
                    "list the window's formats"));
    // Pictures and the overlay's colors are encoded already, so a format that leaves them alone is best.
    for (const VkFormat wanted : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB,
                                  VK_FORMAT_R8G8B8A8_SRGB}) {
        for (const VkSurfaceFormatKHR& format : offered) {
            if (format.format == wanted && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
                format_ = format;
                return {};
            }
        }
    }
    return fail("the display offers no 8-bit sRGB format; set its color depth to 24 bits");
}

Result<> Swapchain::create_render_pass() {
    const VkAttachmentDescription attachment{
        .format = format_.format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
    };
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
    };
    const VkSubpassDependency after_transfer{
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .dstSubpass = 0,
        .srcStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
    };
    const VkRenderPassCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = 1,
        .pDependencies = &after_transfer,
    };
    return check(vkCreateRenderPass(context_->device(), &info, nullptr, &render_pass_),
                 "create the window's render pass");
}

Result<> Swapchain::rebuild() {
    drop_targets();
    VkSurfaceCapabilitiesKHR limits{};
    SCREE_TRY(check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_->physical_device(), surface_, &limits),
                    "query the window"));
    if ((limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
        return fail("the device '{}' cannot copy pictures to a window; choose another",
                    context_->info().name);
    }
    extent_ = choose_extent(limits, window_);
    if (extent_.width == 0 || extent_.height == 0) return {};

    const uint32_t images = limits.minImageCount + 1;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = limits.maxImageCount == 0 ? images : std::min(images, limits.maxImageCount),
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = limits.currentTransform,
        .compositeAlpha = choose_alpha(limits.supportedCompositeAlpha),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = handle_,
    };
    VkDevice device = context_->device();
    VkSwapchainKHR fresh = VK_NULL_HANDLE;
    SCREE_TRY(check(vkCreateSwapchainKHR(device, &info, nullptr, &fresh), "create the window's images"));
    vkDestroySwapchainKHR(device, std::exchange(handle_, fresh), nullptr);

    uint32_t count = 0;
    SCREE_TRY(check(vkGetSwapchainImagesKHR(device, handle_, &count, nullptr), "list the window's images"));
    std::vector<VkImage> created(count);
    SCREE_TRY(
        check(vkGetSwapchainImagesKHR(device, handle_, &count, created.data()), "list the window's images"));
    for (VkImage image : created) SCREE_TRY(add_target(image));
    stale_ = false;
    return {};
}

Result<> Swapchain::add_target(VkImage image) {
    VkDevice device = context_->device();
    Target& target = targets_.emplace_back(Target{static_cast<uint32_t>(targets_.size()), image});
    const VkImageViewCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format_.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    SCREE_TRY(check(vkCreateImageView(device, &view, nullptr, &target.view), "create the window's images"));
    const VkFramebufferCreateInfo framebuffer{
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = render_pass_,
        .attachmentCount = 1,
        .pAttachments = &target.view,
        .width = extent_.width,
        .height = extent_.height,
        .layers = 1,
    };
    SCREE_TRY(check(vkCreateFramebuffer(device, &framebuffer, nullptr, &target.framebuffer),
                    "create the window's images"));
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return check(vkCreateSemaphore(device, &semaphore, nullptr, &target.drawn), "create a semaphore");
}

void Swapchain::drop_targets() {
    // No fence covers presenting, which may still hold the semaphores. A failure shows at the next submit.
    vkQueueWaitIdle(context_->queue());
    for (const Target& target : targets_) {
        vkDestroySemaphore(context_->device(), target.drawn, nullptr);
        vkDestroyFramebuffer(context_->device(), target.framebuffer, nullptr);
        vkDestroyImageView(context_->device(), target.view, nullptr);
    }
    targets_.clear();
    stale_ = true;
}

Result<std::optional<Swapchain::Target>> Swapchain::acquire(VkExtent2D window, VkSemaphore acquired) {
    const std::optional<Target> none;
    if (window.width == 0 || window.height == 0) return none;
    if (stale_ || window.width != window_.width || window.height != window_.height) {
        window_ = window;
        SCREE_TRY(rebuild());
        if (stale_) return none;
    }
    uint32_t index = 0;
    const VkResult result = vkAcquireNextImageKHR(
        context_->device(), handle_, std::numeric_limits<uint64_t>::max(), acquired, VK_NULL_HANDLE, &index);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return none;
    if (!stale_) SCREE_TRY(check(result, "draw into the window"));
    return std::optional(targets_[index]);
}

Result<> Swapchain::present(const Target& target) {
    const VkPresentInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &target.drawn,
        .swapchainCount = 1,
        .pSwapchains = &handle_,
        .pImageIndices = &target.index,
    };
    const VkResult result = vkQueuePresentKHR(context_->queue(), &info);
    if (result != VK_ERROR_OUT_OF_DATE_KHR && result != VK_SUBOPTIMAL_KHR) {
        return check(result, "show the window's picture");
    }
    stale_ = true;
    return {};
}

}  // namespace scree::gpu
