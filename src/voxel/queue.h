#pragma once

#include <scree/ticket.h>

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/context.h"
#include "voxel/layout.h"
#include "voxel/pool.h"

namespace scree {

class WorldStore;

/// What a job records one step with.
struct Step {
    WorldStore& store;
    gpu::Commands& commands;
    WorldRef world;
    uint64_t cursor;   ///< The job's own count of its progress, from 0. The job moves it.
    uint64_t tick;     ///< The world's, at this point of the queue. The job may move it.
    bool last = true;  ///< The job clears this to be asked for another step.
};

/// Work in a world's queue. It is recorded in steps, and a step either happens whole or changes nothing.
/// After a step has stalled, it and all later ones are recorded again, with `cursor` and `tick` as they were.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    virtual Result<> record(Step& step) = 0;
    /// Whether the step at `cursor` has to see the status that all earlier steps left.
    [[nodiscard]] virtual bool waits_at(uint64_t /*cursor*/) const { return false; }
    /// The step at `cursor` does not fit the budget, and the job ends with the world at `tick`. finish()
    /// follows.
    virtual void abandon(uint64_t /*cursor*/, uint64_t /*tick*/) {}
    /// Called once: after the last step has finished, or with the reason why the rest will not run.
    virtual void finish(const Result<>& outcome) = 0;
};

/// A job with a ticket for what it yields.
template <class T>
class JobFor : public Job {
public:
    void finish(const Result<>& outcome) final {
        state_->outcome = outcome ? yield() : Result<T>(outcome.error());
    }

protected:
    virtual Result<T> yield() = 0;

private:
    friend class Queue;
    std::shared_ptr<typename Ticket<T>::State> state_ = std::make_shared<typename Ticket<T>::State>();
};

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
        auto state = job->state_;
        state->advance = [this](bool wait) { advance(wait); };
        waiting_.push_back({std::move(job)});
        advance(false);
        return Ticket<T>(std::move(state));
    }

    /// Completes what has finished and submits what it can. With `wait`, it waits for one batch first.
    void advance(bool wait);
    [[nodiscard]] bool empty() const { return waiting_.empty() && batches_.empty(); }

    /// These are as of the last finished batch.
    [[nodiscard]] const WorldStatus& status() const { return status_; }
    [[nodiscard]] uint64_t tick() const { return tick_; }
    [[nodiscard]] uint32_t used_slots() const {
        return slots_at_status_ - (status_.ring_tail - status_.ring_head);
    }

private:
    struct Place {
        std::shared_ptr<Job> job;
        uint64_t cursor = 0;
    };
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

    [[nodiscard]] bool can_record(bool first_of_batch) const;
    Result<> submit_batch();
    Recorded record_step(gpu::Commands& commands);
    Result<> complete_batch();
    void take_back_steps();
    void make_room();
    void grow_ahead();
    void fail_all(const Error& error);

    WorldStore& store_;
    gpu::Buffer statuses_;
    std::deque<Place> waiting_;
    std::deque<Batch> batches_;
    size_t batch_count_ = 0;
    uint64_t sequence_ = 0;
    uint64_t recorded_tick_ = 0;
    uint64_t tick_ = 0;
    WorldStatus status_{};
    bool stalled_ = false;
    std::optional<Pool::Growth> growth_;
    uint32_t slots_at_status_ = 0;
};

}  // namespace scree
