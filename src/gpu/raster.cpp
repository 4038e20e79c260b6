#include "gpu/raster.h"

#include <array>
#include <tuple>

#include "core/try.h"

namespace scree::gpu {
namespace {

constexpr VkFormat kWordFormat = VK_FORMAT_R32_UINT;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
constexpr const char* kDoing = "prepare to draw a mesh";
constexpr const char* kPurpose = "drawing a mesh";

VkAttachmentDescription cleared(VkFormat format, VkAttachmentStoreOp store, VkImageLayout after) {
    return {.format = format,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = store,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .finalLayout = after};
}

VkSubpassDependency full_dependency(uint32_t from, uint32_t to) {
    return {
        from,
        to,
        from == VK_SUBPASS_EXTERNAL ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT : VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        to == VK_SUBPASS_EXTERNAL ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT : VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        VK_ACCESS_MEMORY_WRITE_BIT,
        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
}

}  // namespace

Result<std::unique_ptr<Raster>> Raster::create(Context& context, int width, int height, const Shader& vertex,
                                               const Shader& fragment) {
    auto raster = std::make_unique<Raster>(
        context, VkExtent2D{static_cast<uint32_t>(width), static_cast<uint32_t>(height)});
    SCREE_TRY(raster->check_device());
    SCREE_ASSIGN(raster->words_,
                 context.allocate(sizeof(uint32_t) * width * height, Memory::kDevice, kPurpose));
    SCREE_TRY(raster->make_target());
    SCREE_TRY(raster->make_pipeline(vertex, fragment));
    return raster;
}

Raster::~Raster() {
    // A device that has failed runs nothing.
    if (context_->health()) std::ignore = context_->wait(last_draw_);
    VkDevice device = context_->device();
    vkDestroyPipeline(device, pipeline_, nullptr);
    vkDestroyFramebuffer(device, framebuffer_, nullptr);
    vkDestroyRenderPass(device, pass_, nullptr);
    for (const Attachment* attachment : {&color_, &depth_}) {
        vkDestroyImageView(device, attachment->view, nullptr);
        vkDestroyImage(device, attachment->image, nullptr);
    }
}

Result<> Raster::check_device() const {
    VkPhysicalDevice device = context_->physical_device();
    uint32_t count = context_->queue_family() + 1;
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    VkFormatProperties depth;
    vkGetPhysicalDeviceFormatProperties(device, kDepthFormat, &depth);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);

    std::string lacks;
    if (size_.width > properties.limits.maxFramebufferWidth ||
        size_.height > properties.limits.maxFramebufferHeight) {
        lacks = fmt::format("framebuffers of {} x {}", size_.width, size_.height);
    }
    if ((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0) {
        lacks = "32-bit depth buffers";
    }
    if ((families.back().queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) lacks = "a graphics queue";
    if (lacks.empty()) return {};
    return fail("the Vulkan device '{}' lacks {}, so it cannot draw meshes; it can draw by rays",
                context_->info().name, lacks);
}

Result<> Raster::make_attachment(Attachment& made, VkFormat format, VkImageUsageFlags usage,
                                 VkImageAspectFlags aspect) {
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {size_.width, size_.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = usage};
    SCREE_TRY(check(vkCreateImage(context_->device(), &image, nullptr, &made.image), kDoing));
    SCREE_ASSIGN(made.memory, context_->back_image(made.image, kPurpose));
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = made.image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {aspect, 0, 1, 0, 1}};
    return check(vkCreateImageView(context_->device(), &view, nullptr, &made.view), kDoing);
}

Result<> Raster::make_target() {
    SCREE_TRY(make_attachment(color_, kWordFormat,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                              VK_IMAGE_ASPECT_COLOR_BIT));
    SCREE_TRY(make_attachment(depth_, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                              VK_IMAGE_ASPECT_DEPTH_BIT));
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const std::array attachments{
        cleared(kWordFormat, VK_ATTACHMENT_STORE_OP_STORE, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
        cleared(kDepthFormat, VK_ATTACHMENT_STORE_OP_DONT_CARE, depth.layout)};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const std::array dependencies{full_dependency(VK_SUBPASS_EXTERNAL, 0),
                                  full_dependency(0, VK_SUBPASS_EXTERNAL)};
    const VkRenderPassCreateInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = attachments.size(),
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass,
                                      .dependencyCount = dependencies.size(),
                                      .pDependencies = dependencies.data()};
    SCREE_TRY(check(vkCreateRenderPass(context_->device(), &pass, nullptr, &pass_), kDoing));
    const std::array views{color_.view, depth_.view};
    const VkFramebufferCreateInfo framebuffer{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              .renderPass = pass_,
                                              .attachmentCount = views.size(),
                                              .pAttachments = views.data(),
                                              .width = size_.width,
                                              .height = size_.height,
                                              .layers = 1};
    return check(vkCreateFramebuffer(context_->device(), &framebuffer, nullptr, &framebuffer_), kDoing);
}

Result<> Raster::make_pipeline(const Shader& vertex, const Shader& fragment) {
    VkDevice device = context_->device();
    SCREE_TRY(stages_.open(vertex, fragment, VK_SHADER_STAGE_VERTEX_BIT, kDoing));

    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height), 0, 1};
    const VkRect2D scissor{{}, size_};
    const VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo fill{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendAttachmentState replace{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &replace};
    const VkGraphicsPipelineCreateInfo pipeline{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                .stageCount = GraphicsStages::kCount,
                                                .pStages = stages_.infos().data(),
                                                .pVertexInputState = &input,
                                                .pInputAssemblyState = &assembly,
                                                .pViewportState = &view,
                                                .pRasterizationState = &fill,
                                                .pMultisampleState = &samples,
                                                .pDepthStencilState = &depth,
                                                .pColorBlendState = &blend,
                                                .layout = stages_.layout(),
                                                .renderPass = pass_};
    return check(
        vkCreateGraphicsPipelines(device, context_->pipeline_cache(), 1, &pipeline, nullptr, &pipeline_),
        kDoing);
}

void Raster::record(Commands& commands, std::span<const std::byte> args, const Buffer& counts) {
    last_draw_ = commands.serial_;
    VkCommandBuffer handle = commands.raw();
    const std::array<VkClearValue, 2> zeros{};
    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass_,
                                      .framebuffer = framebuffer_,
                                      .renderArea = {{}, size_},
                                      .clearValueCount = zeros.size(),
                                      .pClearValues = zeros.data()};
    vkCmdBeginRenderPass(handle, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(handle, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    context_->bind_uniforms(handle, VK_PIPELINE_BIND_POINT_GRAPHICS, stages_.layout());
    vkCmdPushConstants(handle, stages_.layout(), VK_SHADER_STAGE_VERTEX_BIT, 0,
                       static_cast<uint32_t>(args.size()), args.data());
    vkCmdDrawIndirect(handle, counts.handle(), counts.offset(), 1, 0);
    vkCmdEndRenderPass(handle);
    commands.finish_command("draw", VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT);

    const VkBufferImageCopy all{.bufferOffset = words_.offset(),
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {size_.width, size_.height, 1}};
    vkCmdCopyImageToBuffer(commands.raw(), color_.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           words_.handle(), 1, &all);
    commands.finish_command("copy", VK_PIPELINE_STAGE_TRANSFER_BIT);
}

}  // namespace scree::gpu
