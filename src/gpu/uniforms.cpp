// The device's one uniform buffer; see Commands::write_uniforms.
#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

constexpr const char* kDoingUniforms = "make the uniform buffer";

}  // namespace

Result<> Context::make_uniform_layout() {
    const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                               VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT};
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = 1,
                                               .pBindings = &binding};
    return check(vkCreateDescriptorSetLayout(device_, &info, nullptr, &uniforms_.layout), kDoingUniforms);
}

Result<> Context::make_uniforms() {
    drop_uniforms();
    uniforms_.memory = {.bytes = kMaxUniformBytes};
    SCREE_TRY(create_allocation(uniforms_.memory, "the uniform buffer"));
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = 1,
                                          .pPoolSizes = &size};
    SCREE_TRY(check(vkCreateDescriptorPool(device_, &pool, nullptr, &uniforms_.pool), kDoingUniforms));
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = uniforms_.pool,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &uniforms_.layout};
    SCREE_TRY(check(vkAllocateDescriptorSets(device_, &set, &uniforms_.set), kDoingUniforms));
    const VkDescriptorBufferInfo whole{uniforms_.memory.buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = uniforms_.set,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                     .pBufferInfo = &whole};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    return {};
}

void Context::drop_uniforms() {
    vkDestroyDescriptorPool(device_, uniforms_.pool, nullptr);
    destroy(uniforms_.memory);
    uniforms_ = {.layout = uniforms_.layout};
}

void Context::bind_uniforms(VkCommandBuffer handle, VkPipelineBindPoint point,
                            VkPipelineLayout layout) const {
    vkCmdBindDescriptorSets(handle, point, layout, 0, 1, &uniforms_.set, 0, nullptr);
}

}  // namespace scree::gpu
