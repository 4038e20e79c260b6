#pragma once

#include <deque>

#include "voxel/turn.h"

namespace scree {

/// Runs operations one at a time, in the order in which they were added. Each has a Turn in a world's queue,
/// so it also keeps its order with the jobs that were pushed before and after it. An operation must never
/// block on the queue.
class Timeline {
public:
    /// `queue` must outlive this, and be cancelled before this is destroyed.
    explicit Timeline(Queue& queue) : queue_(queue) {}
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    /// Queues `operation` with a Turn at the end of the queue, or at the current position of `within` if that
    /// is given. The turn is closed when the operation ends.
    template <class T>
    Ticket<T> add(std::function<Ticket<T>(Turn&)> operation, Turn* within = nullptr) {
        auto entry = std::make_unique<Running<T>>(
            within != nullptr ? within->split(this) : Turn(queue_, this), std::move(operation));
        Ticket<T> ticket = ticket_for<T>(entry->outcome, [this](bool wait) { advance(wait); });
        entries_.push_back(std::move(entry));
        advance(false);
        return ticket;
    }
    /// Calls `action` when all earlier operations have ended, which may be at once.
    void then(std::function<void()> action);

    /// Runs the operations as far as they can go. With `wait`, it blocks once.
    void advance(bool wait);
    [[nodiscard]] bool empty() const { return entries_.empty(); }

private:
    struct Entry {
        Entry() = default;
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        virtual ~Entry() = default;
        /// Returns whether the entry has ended.
        virtual bool advance(bool wait) = 0;
    };
    struct Action;
    template <class T>
    struct Running final : Entry {
        Running(Turn own_turn, std::function<Ticket<T>(Turn&)> own_start)
            : turn(std::move(own_turn)), start(std::move(own_start)) {}
        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;
        ~Running() override {
            if (!*outcome) *outcome = Error{"the world was destroyed before this work was done"};
        }
        bool advance(bool wait) override {
            if (!ticket) ticket = start(turn);
            if (!poll_of(*ticket)(wait)) return false;
            *outcome = std::move(*ticket).wait();
            return true;
        }

        Turn turn;
        std::function<Ticket<T>(Turn&)> start;
        std::optional<Ticket<T>> ticket;
        std::shared_ptr<std::optional<Result<T>>> outcome = std::make_shared<std::optional<Result<T>>>();
    };

    Queue& queue_;
    std::deque<std::unique_ptr<Entry>> entries_;
    bool advancing_ = false;
};

}  // namespace scree
