#include "gpu/present/overlay_pipeline.h"

#include <array>
#include <tuple>

#include "core/try.h"

namespace scree::gpu {

Result<std::unique_ptr<OverlayPipeline>> OverlayPipeline::create(Presenter& presenter, const Shader& vertex,
                                                                 const Shader& fragment) {
    auto pipeline = std::make_unique<OverlayPipeline>(presenter.context());
    SCREE_TRY(pipeline->open(presenter.render_pass(), vertex, fragment));
    return pipeline;
}

OverlayPipeline::~OverlayPipeline() {
    std::ignore = context_.wait_idle();  // A device that has failed uses nothing any more.
    vkDestroyPipeline(context_.device(), pipeline_, nullptr);
}

Result<> OverlayPipeline::open(VkRenderPass pass, const Shader& vertex, const Shader& fragment) {
    constexpr const char* kPurpose = "set up the drawing of images";
    VkDevice device = context_.device();
    SCREE_TRY(stages_.open(vertex, fragment, VK_SHADER_STAGE_FRAGMENT_BIT, kPurpose));

    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1, nullptr};
    const VkPipelineRasterizationStateCreateInfo fill{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   nullptr, 0, states.size(), states.data()};
    const VkPipelineColorBlendAttachmentState over{
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &over};
    const VkGraphicsPipelineCreateInfo pipeline{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                .stageCount = GraphicsStages::kCount,
                                                .pStages = stages_.infos().data(),
                                                .pVertexInputState = &input,
                                                .pInputAssemblyState = &assembly,
                                                .pViewportState = &view,
                                                .pRasterizationState = &fill,
                                                .pMultisampleState = &samples,

                                                .pColorBlendState = &blend,
                                                .pDynamicState = &dynamic,
                                                .layout = stages_.layout(),
                                                .renderPass = pass};
    return check(
        vkCreateGraphicsPipelines(device, context_.pipeline_cache(), 1, &pipeline, nullptr, &pipeline_),
        kPurpose);
}

void OverlayPipeline::draw(VkCommandBuffer commands, const VkRect2D& scissor,
                           std::span<const std::byte> args) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    vkCmdPushConstants(commands, stages_.layout(), VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                       static_cast<uint32_t>(args.size()), args.data());
    vkCmdDraw(commands, 3, 1, 0, 0);
}

}  // namespace scree::gpu
