#pragma once

#include <scree/world.h>

#include <deque>
#include <functional>
#include <future>
#include <optional>

#include "engine/emitters.h"
#include "engine/history.h"
#include "smooth/smooth_store.h"

namespace scree {

/// Saves a world and keeps its history, without making the caller wait. Each errand starts from a snapshot
/// and does its slow part on another thread. Errands run one at a time, in the order of the calls.
class Keeper {
public:
    /// Runs on the other thread.
    using Work = std::function<Result<>(History::State present)>;

    /// All three must outlive the keeper.
    Keeper(World& world, SmoothStore& smooth, Emitters& emitters, uint64_t history_bytes)
        : world_(world), smooth_(smooth), emitters_(emitters), history_(history_bytes) {}
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    /// Finishes all errands.
    ~Keeper();

    Ticket<> save(Work write);
    Ticket<> checkpoint();
    Ticket<> move(History::Way way);
    /// Whether there will be a step that way, once the errands under way have succeeded.
    [[nodiscard]] bool can_move(History::Way way) const;

    /// Moves errands on. If told to wait, it finishes at least one.
    void advance(bool wait);

private:
    struct Errand {
        Work work;
        bool remembers = false;
        std::optional<History::Way> way;  ///< Of an undo or a redo.
        std::shared_ptr<Ticket<>::State> ticket;
        std::vector<Emitter> emitters;  ///< At the moment of the snapshot.
        Emitters::Prepared restored_emitters;

        // Its stages, in order.
        std::optional<Ticket<Snapshot>> snapshot;
        std::optional<Ticket<Field::Copy>> smooth;
        std::future<Result<>> worker;
        std::optional<Ticket<>> restore;
    };

    Ticket<> add(Errand errand);
    void take_snapshots();
    // Each gives the errand's outcome, or none while it is under way.
    std::optional<Result<>> start_worker(Errand& errand, bool wait);
    std::optional<Result<>> start_restore(Errand& errand, bool wait);
    std::optional<Result<>> await_restore(Errand& errand, bool wait);
    std::optional<Result<>> resume(Errand& errand, bool wait);

    World& world_;
    SmoothStore& smooth_;
    Emitters& emitters_;
    // The worker has these three to itself while it runs.
    History history_;
    History::State destination_;
    Box smooth_changes_;  ///< Between the present and the destination.

    int64_t steps_back_ = 0;  ///< In the history, when the last errand finished.
    int64_t steps_forward_ = 0;
    std::deque<Errand> errands_;
};

}  // namespace scree
