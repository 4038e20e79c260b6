#pragma once

#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/context.h"
#include "voxel/job.h"
#include "voxel/pool.h"

namespace scree {

class Timeline;

/// Runs a world's jobs in order without waiting for them.
///
/// The host cannot know how many slots a step will need. So the step counts them on the GPU first; if there
/// are too few, it sets a flag that makes it and all later steps do nothing. When the host sees the flag, it
/// grows the pool and records them again, or, at the budget, fails that one job.
class Queue {
public:
    Queue(WorldStore& store, gpu::Buffer statuses);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();

    static constexpr size_t kMaxBatches = 4;
    static constexpr uint64_t kStatusBytes = kMaxBatches * sizeof(WorldStatus);

    template <class T>
    Ticket<T> push(std::shared_ptr<JobFor<T>> job) {
        Ticket<T> ticket = insert(waiting_.end(), std::move(job));
        advance(false);
        return ticket;
    }

    /// Completes finished batches and submits what it can. With `wait`, it blocks once: on a batch, or else
    /// on the Timeline that owns the next Turn.
    void advance(bool wait);
    /// Calls `work`, which may poll tickets but not wait for them, and records nothing meanwhile.
    template <class Work>
    auto without_recording(Work work) {
        const auto release = [](Queue* queue) { queue->held_ = false; };
        const std::unique_ptr<Queue, decltype(release)> hold(this);
        held_ = true;
        return work();
    }
    /// Like advance(false), but a task records and submits while this thread does `work`, which must use
    /// neither the world nor its device.
    void submit_during(const std::function<void()>& work);
    /// Fails all jobs, and forgets the owners of all turns.
    void cancel();
    /// Whether the GPU has work of this queue.
    [[nodiscard]] bool has_batches() const { return !batches_.empty(); }
    [[nodiscard]] bool empty() const { return waiting_.empty() && batches_.empty(); }

    /// These are as of the last finished batch.
    [[nodiscard]] const WorldStatus& status() const { return status_; }
    [[nodiscard]] uint64_t tick() const { return tick_; }
    /// The tick after the steps that have been recorded.
    [[nodiscard]] uint64_t recorded_tick() const { return recorded_tick_; }
    [[nodiscard]] uint32_t used_slots() const {
        return slots_at_status_ - (status_.ring_tail - status_.ring_head);
    }

private:
    friend class Turn;
    /// A queue entry: a job, or else an open Turn.
    struct Place {
        std::shared_ptr<Job> job;
        uint64_t cursor = 0;
        Timeline* owner = nullptr;  ///< The timeline that the queue must advance to close the turn, if any.
    };
    using Places = std::list<Place>;
    struct Recorded {
        Place place;
        uint64_t sequence = 0;
        uint64_t tick_after = 0;
        bool last = true;
        Result<> outcome;
    };
    struct Batch {
        gpu::Serial serial = 0;
        size_t status_index = 0;
        uint32_t slot_count = 0;
        std::vector<Recorded> steps;
    };

    template <class T>
    Ticket<T> insert(Places::iterator before, std::shared_ptr<JobFor<T>> job) {
        const auto outcome = job->outcome();
        waiting_.insert(before, {std::move(job)});
        // Every job has its outcome before the queue is gone.
        return ticket_for<T>(outcome, [this](bool wait) { advance(wait); });
    }

    [[nodiscard]] bool can_record(bool first_of_batch) const;
    Result<> submit_batch();
    Recorded record_step(gpu::Commands& commands);
    Result<> complete_batch();
    void take_back_steps();
    void grow_pool();
    void grow_ahead();
    void fail_all(const Error& error);

    WorldStore& store_;
    gpu::Buffer statuses_;
    Places waiting_;
    std::deque<Batch> batches_;
    size_t batch_count_ = 0;
    uint64_t sequence_ = 0;
    uint64_t recorded_tick_ = 0;
    uint64_t tick_ = 0;
    WorldStatus status_{};
    bool held_ = false;
    bool stalled_ = false;
    std::optional<Pool::Growth> growth_;
    uint32_t slots_at_status_ = 0;
};

}  // namespace scree
