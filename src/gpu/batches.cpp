// Recording and submitting batches of commands.
#include <array>

#include "core/operation.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

/// The semaphores that a submission waits for, or that it signals: at most a window's and a queue's.
struct SemaphoreList {
    std::array<VkSemaphore, 2> handles{};
    std::array<uint64_t, 2> counts{};
    uint32_t size = 0;

    void add_binary(VkSemaphore semaphore) {
        if (semaphore != VK_NULL_HANDLE) handles[size++] = semaphore;
    }
    void add_timeline(VkSemaphore semaphore, uint64_t count) {
        if (count == 0) return;
        counts[size] = count;
        handles[size++] = semaphore;
    }
};

Result<> create_timestamps(VkDevice device, uint32_t count, VkQueryPool& pool) {
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = count};
    return check(vkCreateQueryPool(device, &info, nullptr, &pool), "make timestamps");
}

}  // namespace

Result<> Context::add_idle_batch(QueueKind kind) {
    Commands& commands = *batches_.emplace_back(std::make_unique<Commands>());
    commands.context_ = this;
    const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    SCREE_TRY(check(vkCreateFence(device_, &fence, nullptr, &commands.fence_), "make a fence"));
    SCREE_TRY(create_timestamps(device_, Commands::kMaxTimestamps, commands.timestamps_));
    queue_of(kind).idle.push_back(&commands);
    return {};
}

Result<> Context::open_submission(Commands& commands) {
    if (commands.submission_count_ == commands.submissions_.size()) {
        Commands::Submission added;
        const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = queue_of(commands.place_.queue).pool,
                                                 .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                                 .commandBufferCount = 1};
        SCREE_TRY(check(vkAllocateCommandBuffers(device_, &buffer, &added.handle), "make a command buffer"));
        SCREE_TRY(create_timestamps(device_, 2, added.ends));
        commands.submissions_.push_back(added);
    }
    Commands::Submission& submission = commands.submissions_[commands.submission_count_];
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    SCREE_TRY(check(vkBeginCommandBuffer(submission.handle, &info), "record commands"));
    ++commands.submission_count_;
    commands.handle_ = submission.handle;
    submission.dispatches = 0;
    submission.load = 0;
    bind_uniforms(submission.handle, VK_PIPELINE_BIND_POINT_COMPUTE, layout_);
    if (adapter_.ms_per_timestamp > 0) {
        vkCmdResetQueryPool(submission.handle, submission.ends, 0, 2);
        vkCmdWriteTimestamp(submission.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, submission.ends, 0);
    }
    return {};
}

void Context::close_submission(const Commands::Submission& submission) {
    if (adapter_.ms_per_timestamp > 0)
        vkCmdWriteTimestamp(submission.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, submission.ends, 1);
    succeeded(vkEndCommandBuffer(submission.handle), "record commands");
}

bool Context::next_submission(Commands& commands) {
    // Opened first, so that the batch still has a buffer to record into if this fails.
    const Commands::Submission full = commands.submissions_[commands.submission_count_ - 1];
    if (const Result<> opened = open_submission(commands); !opened) {
        if (!failure_) failure_ = opened.error();
        return false;
    }
    close_submission(full);
    return true;
}

bool Context::count_dispatch(Commands& commands) {
    const bool full = commands.submissions_[commands.submission_count_ - 1].dispatches >= sizer_.dispatches();
    if (full && !next_submission(commands)) return false;
    ++commands.submissions_[commands.submission_count_ - 1].dispatches;
    return true;
}

Result<Commands*> Context::begin(Scope scope) {
    assert(failure_ || begun_ == submitted_);
    collect();
    SCREE_TRY(health());
    if (uniforms_.set == VK_NULL_HANDLE) SCREE_TRY(make_uniforms());
    // A batch that fails to begin takes no place in the order.
    QueueOrder order = order_;
    const QueueOrder::Place place = order.place(scope, finished_);
    std::vector<Commands*>& idle = queue_of(place.queue).idle;
    if (idle.empty()) SCREE_TRY(add_idle_batch(place.queue));
    Commands* commands = idle.back();
    commands->submission_count_ = commands->sent_count_ = 0;
    commands->place_ = place;
    commands->tail_ = {};
    SCREE_TRY(open_submission(*commands));
    idle.pop_back();
    order_ = order;
    commands->timing_ = adapter_.ms_per_timestamp > 0 ? timing_ : Timing::kOff;
    if (commands->timing_ != Timing::kOff) {
        vkCmdResetQueryPool(commands->handle_, commands->timestamps_, 0, Commands::kMaxTimestamps);
    }
    commands->timestamp_names_.clear();
    const std::lock_guard lock(retired_mutex_);
    commands->serial_ = ++begun_;
    return commands;
}

// Only the end of a submission can signal.
void Context::begin_tail(Commands& commands) {
    assert(commands.place_.queue == QueueKind::kMain && commands.tail_.signals == 0);
    const uint64_t signals = adapter_.async_family ? order_.begin_tail(commands.serial_) : 0;
    if (signals != 0 && next_submission(commands)) commands.tail_ = {commands.submission_count_ - 1, signals};
}

// One call each: drivers merge the submissions of a call, and apply their time limit to the sum.
void Context::send(Commands& commands, size_t end, const Semaphores& semaphores) {
    const QueueOrder::Place& place = commands.place_;
    const Queue& own = queue_of(place.queue);
    const Queue& other = queue_of(other_than(place.queue));
    for (size_t& sent = commands.sent_count_; sent < end; ++sent) {
        const bool last = sent + 1 == commands.submission_count_;
        SemaphoreList waits;
        SemaphoreList signals;
        if (sent == 0) {
            waits.add_binary(semaphores.wait);
            waits.add_timeline(other.timeline, place.waits_for);
        }
        if (sent + 1 == commands.tail_.first) signals.add_timeline(own.timeline, commands.tail_.signals);
        if (last) {
            signals.add_binary(semaphores.signal);
            signals.add_timeline(own.timeline, place.signals);
        }
        const VkTimelineSemaphoreSubmitInfo counts{.sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                   .waitSemaphoreValueCount = waits.size,
                                                   .pWaitSemaphoreValues = waits.counts.data(),
                                                   .signalSemaphoreValueCount = signals.size,
                                                   .pSignalSemaphoreValues = signals.counts.data()};
        constexpr std::array<VkPipelineStageFlags, 2> kStages{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                                              VK_PIPELINE_STAGE_ALL_COMMANDS_BIT};
        const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .pNext = adapter_.async_family ? &counts : nullptr,
                                .waitSemaphoreCount = waits.size,
                                .pWaitSemaphores = waits.handles.data(),
                                .pWaitDstStageMask = kStages.data(),
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands.submissions_[sent].handle,
                                .signalSemaphoreCount = signals.size,
                                .pSignalSemaphores = signals.handles.data()};
        if (!failure_)
            succeeded(vkQueueSubmit(own.handle, 1, &info, last ? commands.fence_ : VK_NULL_HANDLE),
                      "submit work");
    }
}

Result<Serial> Context::submit(Commands& commands, const Semaphores& semaphores) {
    commands.pass(nullptr);
    commands.finish_batch();
    close_submission(commands.submissions_[commands.submission_count_ - 1]);
    succeeded(vkResetFences(device_, 1, &commands.fence_), "reset a fence");
    send(commands, commands.submission_count_, semaphores);
    SCREE_TRY(health());
    in_flight_.push_back(&commands);
    return submitted_ = commands.serial_;
}

void Context::collect() {
    while (!in_flight_.empty()) {
        Commands* oldest = in_flight_.front();
        const VkResult status = vkGetFenceStatus(device_, oldest->fence_);
        if (status == VK_NOT_READY || !succeeded(status, "finish work")) break;
        add_batch_time(*oldest);
        add_timings(*oldest);
        finished_ = oldest->serial_;
        queue_of(oldest->place_.queue).idle.push_back(oldest);
        in_flight_.pop_front();
    }
    free_retired();
}

bool Context::done(Serial serial) {
    if (finished_ < serial) collect();
    return finished_ >= serial || failure_;
}

Result<> Context::wait(Serial serial) {
    assert(serial <= submitted_);
    if (!done(serial)) ++blocking_calls();
    while (!done(serial)) {
        succeeded(vkWaitForFences(device_, 1, &in_flight_.front()->fence_, VK_TRUE, UINT64_MAX),
                  "finish work");
    }
    return health();
}

Ticket<> Context::ticket_for(Serial serial) {
    const Poll finished = [alive = shared_from_this(), serial](bool blocks) {
        if (blocks) static_cast<void>(alive->wait(serial));
        return alive->done(serial);
    };
    co_await finished;
    co_return health();
}

Result<> Context::wait_idle() {
    SCREE_TRY(wait(submitted_));
    free_retired();
    return {};
}

}  // namespace scree::gpu
