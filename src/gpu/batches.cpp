// Recording, submitting and timing batches of commands.
#include <algorithm>

#include "core/operation.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

constexpr size_t kBatchTimesKept = 512;

Result<> create_timestamps(VkDevice device, uint32_t count, VkQueryPool& pool) {
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = count};
    return check(vkCreateQueryPool(device, &info, nullptr, &pool), "make timestamps");
}

}  // namespace

Result<> Context::add_idle_batch() {
    Commands& commands = *batches_.emplace_back(std::make_unique<Commands>());
    commands.context_ = this;
    const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    SCREE_TRY(check(vkCreateFence(device_, &fence, nullptr, &commands.fence_), "make a fence"));
    SCREE_TRY(create_timestamps(device_, Commands::kMaxTimestamps, commands.timestamps_));
    idle_.push_back(&commands);
    return {};
}

Result<> Context::open_submission(Commands& commands) {
    if (commands.submission_count_ == commands.submissions_.size()) {
        Commands::Submission added;
        const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = command_pool_,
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

Result<Commands*> Context::begin() {
    assert(failure_ || begun_ == submitted_);
    collect();
    SCREE_TRY(health());
    if (uniforms_.set == VK_NULL_HANDLE) SCREE_TRY(make_uniforms());
    if (idle_.empty()) SCREE_TRY(add_idle_batch());
    Commands* commands = idle_.back();
    commands->submission_count_ = commands->sent_count_ = 0;
    SCREE_TRY(open_submission(*commands));
    idle_.pop_back();
    commands->timing_ = adapter_.ms_per_timestamp > 0 ? timing_ : Timing::kOff;
    if (commands->timing_ != Timing::kOff) {
        vkCmdResetQueryPool(commands->handle_, commands->timestamps_, 0, Commands::kMaxTimestamps);
    }
    commands->timestamp_names_.clear();
    const std::lock_guard lock(retired_mutex_);
    commands->serial_ = ++begun_;
    return commands;
}

// One call each: drivers merge the submissions of a call, and apply their time limit to the sum.
void Context::send(Commands& commands, size_t end, const Semaphores& semaphores) {
    for (; commands.sent_count_ < end; ++commands.sent_count_) {
        const bool first = commands.sent_count_ == 0;
        const bool last = commands.sent_count_ + 1 == commands.submission_count_;
        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .waitSemaphoreCount = first && semaphores.wait != VK_NULL_HANDLE ? 1U : 0U,
                                .pWaitSemaphores = &semaphores.wait,
                                .pWaitDstStageMask = &stage,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands.submissions_[commands.sent_count_].handle,
                                .signalSemaphoreCount = last && semaphores.signal != VK_NULL_HANDLE ? 1U : 0U,
                                .pSignalSemaphores = &semaphores.signal};
        if (!failure_)
            succeeded(vkQueueSubmit(queue_, 1, &info, last ? commands.fence_ : VK_NULL_HANDLE),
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
        idle_.push_back(oldest);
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

std::vector<uint64_t> Context::read_timestamps(VkQueryPool pool, size_t count) {
    std::vector<uint64_t> timestamps(count);
    if (count > 0 &&
        !succeeded(vkGetQueryPoolResults(device_, pool, 0, static_cast<uint32_t>(count),
                                         count * sizeof(uint64_t), timestamps.data(), sizeof(uint64_t),
                                         VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                   "read timestamps")) {
        timestamps.clear();
    }
    return timestamps;
}

void Context::add_batch_time(const Commands& commands) {
    if (adapter_.ms_per_timestamp == 0) return;
    BatchTime time{.serial = commands.serial_,
                   .submissions = static_cast<uint32_t>(commands.submission_count_)};
    std::vector<SubmissionSizer::Sample> samples;
    for (const Commands::Submission& submission : std::span(commands.submissions_).first(time.submissions)) {
        const std::vector<uint64_t> ends = read_timestamps(submission.ends, 2);
        // A counter of fewer than 64 bits wraps now and then.
        if (ends.empty() || ends[1] < ends[0]) continue;
        samples.push_back(
            {submission.dispatches, static_cast<double>(ends[1] - ends[0]) * adapter_.ms_per_timestamp});
        time.ms += samples.back().ms;
    }
    sizer_.add(samples);
    time.busy_ms = time.ms + (batch_times_.empty() ? 0 : batch_times_.back().busy_ms);
    batch_times_.push_back(time);
    if (batch_times_.size() > kBatchTimesKept) batch_times_.pop_front();
}

std::optional<BatchTime> Context::time_of(Serial serial) {
    if (!done(serial)) return std::nullopt;
    const auto found = std::ranges::lower_bound(batch_times_, serial, {}, &BatchTime::serial);
    if (found == batch_times_.end() || found->serial != serial) return std::nullopt;
    return *found;
}

void Context::add_timings(const Commands& commands) {
    const std::vector<uint64_t> timestamps =
        read_timestamps(commands.timestamps_, commands.timestamp_names_.size());
    for (size_t i = 1; i < timestamps.size(); ++i) {
        const char* name = commands.timestamp_names_[i];
        if (name == nullptr || timestamps[i] < timestamps[i - 1]) continue;
        auto total = std::ranges::find(timings_, name, &PassTime::name);
        if (total == timings_.end()) total = timings_.insert(total, {name});
        total->ms += static_cast<double>(timestamps[i] - timestamps[i - 1]) * adapter_.ms_per_timestamp;
        ++total->count;
    }
}

std::vector<PassTime> Context::take_timings() {
    collect();
    return std::exchange(timings_, {});
}

}  // namespace scree::gpu
