#pragma once

#include "voxel/queue.h"

namespace scree {

/// A reserved position in a world's queue, for jobs that are not known yet. Nothing behind it is recorded
/// until it is closed. So an operation with several round trips to the GPU takes effect atomically, in the
/// order of the calls.
class Turn {
public:
    /// Reserves the end of `queue`, which must outlive the turn. While the queue waits for the turn, it
    /// advances `owner`.
    explicit Turn(Queue& queue, Timeline* owner = nullptr) : Turn(queue, queue.waiting_.end(), owner) {}
    Turn(Turn&& other) noexcept : queue_(std::exchange(other.queue_, nullptr)), place_(other.place_) {}
    Turn& operator=(Turn&&) = delete;
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { close(); }

    /// The job is submitted when the queue is next polled, together with any that follow it by then.
    template <class T>
    Ticket<T> push(std::shared_ptr<JobFor<T>> job) {
        return queue_->insert(place_, std::move(job));
    }
    /// Reserves another turn, after the jobs pushed to this one so far and before those pushed later.
    [[nodiscard]] Turn split(Timeline* owner) { return {*queue_, place_, owner}; }

    void close() {
        if (queue_ == nullptr) return;
        queue_->waiting_.erase(place_);
        std::exchange(queue_, nullptr)->advance(false);
    }

    /// Done when all that comes before it has been recorded.
    [[nodiscard]] Poll reached() const {
        return [queue = queue_, place = place_](bool wait) {
            if (queue->waiting_.begin() != place) queue->advance(wait);
            return queue->waiting_.begin() == place;
        };
    }

    /// Whether another turn of the same owner follows it directly.
    [[nodiscard]] bool followed_by_own() const {
        const auto next = std::next(place_);
        return next != queue_->waiting_.end() && next->owner == place_->owner;
    }

private:
    Turn(Queue& queue, Queue::Places::iterator before, Timeline* owner)
        : queue_(&queue), place_(queue.waiting_.insert(before, {.owner = owner})) {}

    Queue* queue_;
    Queue::Places::iterator place_;
};

}  // namespace scree
