// What finished batches and their passes took, by the GPU's timestamps.
#include <algorithm>
#include <utility>

#include "gpu/context.h"

namespace scree::gpu {
namespace {

constexpr size_t kBatchTimesKept = 512;
constexpr size_t kIntervalsKept = 16;

}  // namespace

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

// Should the two queues have clocks of their own, their intervals do not intersect, and the result is 0.
uint64_t Context::note_busy(QueueKind kind, Interval ran) {
    std::deque<Interval>& own = queue_of(kind).busy;
    own.push_back(ran);
    if (own.size() > kIntervalsKept) own.pop_front();
    uint64_t shared = 0;
    for (const Interval& other : queue_of(other_than(kind)).busy) {
        const uint64_t start = std::max(ran.start, other.start);
        shared += std::max(std::min(ran.end, other.end), start) - start;
    }
    return shared;
}

void Context::add_batch_time(const Commands& commands) {
    if (adapter_.ms_per_timestamp == 0) return;
    BatchTime time{.serial = commands.serial_,
                   .submissions = static_cast<uint32_t>(commands.submission_count_),
                   .queue = commands.place_.queue};
    double overlapped_ms = 0;
    std::vector<SubmissionSizer::Sample> samples;
    for (const Commands::Submission& submission : std::span(commands.submissions_).first(time.submissions)) {
        const std::vector<uint64_t> ends = read_timestamps(submission.ends, 2);
        // A counter of fewer than 64 bits wraps now and then.
        if (ends.empty() || ends[1] < ends[0]) continue;
        samples.push_back(
            {submission.dispatches, static_cast<double>(ends[1] - ends[0]) * adapter_.ms_per_timestamp});
        time.ms += samples.back().ms;
        overlapped_ms +=
            static_cast<double>(note_busy(time.queue, {ends[0], ends[1]})) * adapter_.ms_per_timestamp;
    }
    sizer_.add(samples);
    time.busy_ms = time.ms - overlapped_ms + (batch_times_.empty() ? 0 : batch_times_.back().busy_ms);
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
