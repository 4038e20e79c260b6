#pragma once

#include <array>
#include <span>

#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {

/// The vertex and fragment shaders of a graphics pipeline, and its layout, which has push constants and the
/// uniform buffer.
class GraphicsStages {
public:
    static constexpr uint32_t kCount = 2;

    explicit GraphicsStages(const Context& context)
        : device_(context.device()), uniforms_(context.uniform_layout()) {}
    GraphicsStages(const GraphicsStages&) = delete;
    GraphicsStages& operator=(const GraphicsStages&) = delete;
    /// The GPU must have finished with the pipeline.
    ~GraphicsStages() {
        vkDestroyPipelineLayout(device_, layout_, nullptr);
        for (const auto& stage : stages_) vkDestroyShaderModule(device_, stage.module, nullptr);
    }

    /// `args_stage` is the one that reads the push constants. An error says that `doing` failed.
    [[nodiscard]] Result<> open(const Shader& vertex, const Shader& fragment, VkShaderStageFlags args_stage,
                                const char* doing) {
        for (size_t i = 0; i < stages_.size(); ++i) {
            stages_[i] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
                          .pName = "main"};
            const std::span code = (i == 0 ? vertex : fragment).code;
            const VkShaderModuleCreateInfo module{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                                  code.size_bytes(), code.data()};
            SCREE_TRY(check(vkCreateShaderModule(device_, &module, nullptr, &stages_[i].module), doing));
        }
        const VkPushConstantRange args{args_stage, 0, kMaxArgsBytes};
        const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = 1,
                                                .pSetLayouts = &uniforms_,
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &args};
        return check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_), doing);
    }

    [[nodiscard]] const std::array<VkPipelineShaderStageCreateInfo, kCount>& infos() const { return stages_; }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }

private:
    VkDevice device_;
    VkDescriptorSetLayout uniforms_;
    std::array<VkPipelineShaderStageCreateInfo, kCount> stages_{};
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

}  // namespace scree::gpu
