#include "gpu/commands.h"

#include <algorithm>
#include <utility>

#include "gpu/context.h"

namespace scree::gpu {
namespace {

constexpr VkPipelineStageFlags kCompute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags kIndirect = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
constexpr VkPipelineStageFlags kTransfer = VK_PIPELINE_STAGE_TRANSFER_BIT;

void memory_barrier(VkCommandBuffer handle, VkPipelineStageFlags from, VkPipelineStageFlags to) {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(handle, from, to, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace

Groups linear_groups(uint32_t count) {
    const uint32_t rows = std::max(divide_up(count, 32768), 1U);
    return {divide_up(count, rows), rows, 1};
}

void Commands::add_load(double load) {
    // A failure here is remembered, and submit reports it.
    if (submissions_[submission_count_ - 1].load + load > 1) context_->next_submission(*this);
    submissions_[submission_count_ - 1].load += load;
}

bool Commands::bind(const Shader& shader, const void* args, uint32_t bytes) {
    VkPipeline pipeline = context_->pipeline(shader);
    if (pipeline == VK_NULL_HANDLE || !context_->count_dispatch(*this)) return false;
    vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdPushConstants(handle_, context_->layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, bytes, args);
    return true;
}

void Commands::launch(const Shader& shader, Groups groups) {
    order(kCompute);
    vkCmdDispatch(handle_, groups.x, groups.y, groups.z);
    finish_command(shader.name, kCompute);
}

void Commands::launch_indirect(const Shader& shader, const Buffer& counts, uint64_t offset) {
    order(kCompute | kIndirect);
    vkCmdDispatchIndirect(handle_, counts.handle(), counts.offset() + offset);
    finish_command(shader.name, kCompute | kIndirect);
}

void Commands::copy(const Buffer& from, uint64_t from_offset, const Buffer& to, uint64_t to_offset,
                    uint64_t bytes) {
    if (bytes == 0) return;
    order(kTransfer);
    const auto copy_part = [&](uint64_t first, uint64_t count) {
        const VkBufferCopy region{from.offset() + from_offset + first, to.offset() + to_offset + first,
                                  count};
        vkCmdCopyBuffer(handle_, from.handle(), to.handle(), 1, &region);
    };
    // The largest buffer is copied within a device in 2 ms, but a copy to or from the host crosses the bus.
    if (from.host<std::byte>() == nullptr && to.host<std::byte>() == nullptr) {
        copy_part(0, bytes);
    } else {
        in_parts(bytes, kBusPartBytes, copy_part);
    }
    finish_command("copy", kTransfer);
}

void Commands::fill(const Buffer& buffer, uint32_t word, uint64_t offset, uint64_t bytes) {
    order(kTransfer);
    vkCmdFillBuffer(handle_, buffer.handle(), buffer.offset() + offset,
                    std::min(bytes, buffer.bytes() - offset), word);
    finish_command("fill", kTransfer);
}

void Commands::write(const Buffer& buffer, uint64_t offset, std::span<const std::byte> data) {
    constexpr size_t kMaxAtOnce = 65536;
    order(kTransfer);
    for (size_t done = 0; done < data.size(); done += kMaxAtOnce) {
        vkCmdUpdateBuffer(handle_, buffer.handle(), buffer.offset() + offset + done,
                          std::min(kMaxAtOnce, data.size() - done), data.data() + done);
    }
    finish_command("write", kTransfer);
}

void Commands::update_uniforms(uint32_t offset, std::span<const std::byte> data) {
    order(kTransfer);
    vkCmdUpdateBuffer(handle_, context_->uniforms_.memory.buffer, offset, data.size(), data.data());
    finish_command("write", kTransfer);
}

void Commands::copy_to_uniforms(const Buffer& from, uint32_t offset, uint32_t bytes) {
    order(kTransfer);
    const VkBufferCopy region{from.offset(), offset, bytes};
    vkCmdCopyBuffer(handle_, from.handle(), context_->uniforms_.memory.buffer, 1, &region);
    finish_command("copy", kTransfer);
}

void Commands::flush() {
    pass(nullptr);
    if (context_->next_submission(*this)) context_->send(*this, submission_count_ - 1, {});
}

void Commands::begin_tail() { context_->begin_tail(*this); }

// Pointers hide from the host what a kernel touches, so a barrier covers all memory. But it covers only the
// stages that the next command uses, since each one more costs an H100 one to three microseconds.
void Commands::order(VkPipelineStageFlags next) {
    if (overlapping_ || unordered_stages_ == 0) return;
    if (counts_ == Counts::kAwaited) next &= ~kIndirect;
    if (counts_ == Counts::kFixed && (next & kIndirect) != 0) counts_ = Counts::kAwaited;
    const bool after_kernels = (unordered_stages_ & ~(kCompute | kIndirect)) == 0;
    VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                            after_kernels ? VK_ACCESS_SHADER_WRITE_BIT : VK_ACCESS_MEMORY_WRITE_BIT};
    if ((next & kCompute) != 0)
        barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    if ((next & kCompute) != 0 && !after_kernels) barrier.dstAccessMask |= VK_ACCESS_UNIFORM_READ_BIT;
    if ((next & kIndirect) != 0) barrier.dstAccessMask |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    if ((next & kTransfer) != 0)
        barrier.dstAccessMask |= VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    vkCmdPipelineBarrier(handle_, std::exchange(unordered_stages_, 0), next, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
}

void Commands::overlap(const std::function<void()>& record) {
    const VkPipelineStageFlags before = unordered_stages_;
    order(kCompute | kIndirect | kTransfer);
    overlapping_ = true;
    record();
    overlapping_ = false;
    if (unordered_stages_ == 0) unordered_stages_ = before;
}

void Commands::with_fixed_counts(const std::function<void()>& record) {
    counts_ = Counts::kFixed;
    record();
    counts_ = Counts::kChanging;
}

VkCommandBuffer Commands::raw() {
    memory_barrier(handle_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    unordered_stages_ = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    return handle_;
}

void Commands::finish_batch() {
    memory_barrier(handle_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT);
    unordered_stages_ = 0;
}

void Commands::finish_command(const char* name, VkPipelineStageFlags stages) {
    unordered_stages_ |= stages;
    if (timing_ == Timing::kKernels && pass_ != nullptr) write_timestamp(name);
}

void Commands::pass(const char* name) {
    if (timing_ != Timing::kOff && name != pass_)
        write_timestamp(timing_ == Timing::kPasses ? pass_ : nullptr);
    pass_ = name;
}

void Commands::write_timestamp(const char* name) {
    if (timestamp_names_.size() == kMaxTimestamps) return;
    vkCmdWriteTimestamp(handle_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_,
                        static_cast<uint32_t>(timestamp_names_.size()));
    timestamp_names_.push_back(name);
}

}  // namespace scree::gpu
