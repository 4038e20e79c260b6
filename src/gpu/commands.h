#pragma once

#include <scree/device.h>
#include <scree/geometry.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/queue_order.h"
#include "gpu/shader.h"

namespace scree::gpu {

class Context;

inline constexpr uint32_t kMaxArgsBytes = 128;
inline constexpr uint32_t kMaxUniformBytes = 1024;
/// For Commands::in_parts: the bytes of one part that the GPU reads from, or writes to, host memory.
inline constexpr uint32_t kBusPartBytes = 64 << 20;

struct Groups {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;
};

constexpr uint32_t divide_up(uint64_t count, uint32_t by) {
    return static_cast<uint32_t>((count + by - 1) / by);
}

/// A workgroup for each position in `box`.
constexpr Groups groups_over(const Box& box) {
    const Int3 size = box.size();
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y), static_cast<uint32_t>(size.z)};
}

/// At least `count` workgroups, folded so that no axis is too long. The shader numbers them with
/// group_index() and skips those past the count.
Groups linear_groups(uint32_t count);

/// Work for the GPU, from Context::begin to Context::submit. Outside overlap(), each command sees all that
/// the commands before it wrote, in this batch or an earlier one. A long batch reaches the driver as several
/// submissions.
class Commands {
public:
    /// `args` become the shader's push constants.
    template <class Args>
    void dispatch(const Shader& shader, const Args& args, Groups groups) {
        static_assert(sizeof(Args) <= kMaxArgsBytes);
        if (bind(shader, &args, sizeof(Args))) launch(shader, groups);
    }
    /// Takes the three group counts from `counts` when it runs.
    template <class Args>
    void dispatch_indirect(const Shader& shader, const Args& args, const Buffer& counts, uint64_t offset) {
        static_assert(sizeof(Args) <= kMaxArgsBytes);
        if (bind(shader, &args, sizeof(Args))) launch_indirect(shader, counts, offset);
    }

    /// For work that grows with the input. Calls `record(first, count)` for each part of `total` items.
    /// `part` is as many as take an H100 about 10 ms at worst. A submission gets at most that much such
    /// work, however cheap the last ones were.
    template <class Record>
    void in_parts(uint64_t total, uint32_t part, Record record) {
        for (uint64_t first = 0; first < total; first += part) {
            const auto count = static_cast<uint32_t>(std::min<uint64_t>(total - first, part));
            add_load(static_cast<double>(count) / part);
            record(static_cast<uint32_t>(first), count);
        }
    }

    /// The commands that `record` records may run at the same time, with no barrier between them. None may
    /// write what another reads or writes.
    void overlap(const std::function<void()>& record);
    /// None of the commands that `record` records may change the group counts of an indirect dispatch among
    /// them. Then only the first of those waits for its counts.
    void with_fixed_counts(const std::function<void()>& record);

    void copy(const Buffer& from, uint64_t from_offset, const Buffer& to, uint64_t to_offset, uint64_t bytes);
    void fill(const Buffer& buffer, uint32_t word, uint64_t offset = 0, uint64_t bytes = VK_WHOLE_SIZE);
    /// Writes a little data, a multiple of four bytes, which is copied at once.
    void write(const Buffer& buffer, uint64_t offset, std::span<const std::byte> data);
    template <class T>
    void write_value(const Buffer& buffer, uint64_t offset, const T& value) {
        write(buffer, offset, std::as_bytes(std::span(&value, 1)));
    }
    /// Writes to the uniform buffer, which all shaders share. It is for what does not fit in push constants
    /// and is read throughout a kernel: unlike a value behind a pointer, it takes no register and no load.
    /// It keeps its contents from batch to batch.
    template <uint32_t Offset, class T>
    void write_uniforms(const T& value) {
        static_assert(Offset + sizeof(T) <= kMaxUniformBytes);
        update_uniforms(Offset, std::as_bytes(std::span(&value, 1)));
    }
    /// The same from the start of a buffer.
    void copy_to_uniforms(const Buffer& from, uint32_t offset, uint32_t bytes);

    /// Lets the GPU start on what has been recorded, while the rest is. It ends the pass. The batch must not
    /// wait for a semaphore.
    void flush();

    /// Promises that the rest of this batch keeps to Scope::kPictures, so that a world's next batches may run
    /// beside it. At most once, in a batch of Scope::kAny.
    void begin_tail();

    /// What follows is timed under `name`, a string literal, until the next pass or the end of the batch.
    void pass(const char* name);

    /// For recording Vulkan commands directly. They come after all earlier commands, and before all later
    /// ones. Valid until the next dispatch or copy.
    [[nodiscard]] VkCommandBuffer raw();

private:
    friend class Context;
    friend class Raster;
    /// One command buffer of the batch.
    struct Submission {
        VkCommandBuffer handle = VK_NULL_HANDLE;
        VkQueryPool ends = VK_NULL_HANDLE;  ///< The timestamps of its start and its end.
        uint32_t dispatches = 0;
        double load = 0;  ///< The work from in_parts, in whole parts.
    };

    /// See begin_tail.
    struct Tail {
        size_t first = SIZE_MAX;  ///< Its first submission.
        uint64_t signals = 0;     ///< What the submission before that signals.
    };

    /// See with_fixed_counts.
    enum class Counts : uint8_t { kChanging, kFixed, kAwaited };

    void add_load(double load);
    void update_uniforms(uint32_t offset, std::span<const std::byte> data);
    bool bind(const Shader& shader, const void* args, uint32_t bytes);
    void launch(const Shader& shader, Groups groups);
    void launch_indirect(const Shader& shader, const Buffer& counts, uint64_t offset);
    /// Makes these stages of the next command wait for the commands since the last barrier, if there are any.
    void order(VkPipelineStageFlags next);
    /// Makes all that the batch wrote visible to the host, to later batches and to a game's own commands.
    void finish_batch();
    void finish_command(const char* name, VkPipelineStageFlags stages);
    void write_timestamp(const char* name);

    static constexpr uint32_t kMaxTimestamps = 1024;
    Context* context_ = nullptr;
    std::vector<Submission> submissions_;  ///< Kept for the next batch that is recorded here.
    size_t submission_count_ = 0;          ///< Those in use. The last one is being recorded.
    size_t sent_count_ = 0;                ///< Those that the driver has.
    VkCommandBuffer handle_ = VK_NULL_HANDLE;
    VkFence fence_ = VK_NULL_HANDLE;
    VkQueryPool timestamps_ = VK_NULL_HANDLE;
    std::vector<const char*> timestamp_names_;  ///< What ended at each timestamp; null for what is not timed.
    Timing timing_ = Timing::kOff;
    const char* pass_ = nullptr;
    Serial serial_ = 0;
    QueueOrder::Place place_;
    Tail tail_;
    VkPipelineStageFlags unordered_stages_ = 0;  ///< Of the commands since the last barrier.
    bool overlapping_ = false;
    Counts counts_ = Counts::kChanging;
};

}  // namespace scree::gpu
