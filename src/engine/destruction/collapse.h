#pragma once

#include "engine/destruction/aftermath.h"
#include "voxel/turn.h"

namespace scree {

/// Follows up edits and ticks, a fixed number of ticks after them: bodies take their reactions, and what was
/// cut off falls.
class Collapse {
public:
    /// Both must outlive this.
    Collapse(WorldStore& world, BodyChanges& bodies) : world_(world), bodies_(bodies) {}

    /// It is taken up at the end of a tick, after `wait` others.
    void expect(Ticket<SharedAftermath> aftermath, uint64_t wait);
    /// Ends a tick whose window is at `window`. Gives whether a piece has left the grid. `on_pieces` is
    /// called as soon as that has been recorded, so that no picture lacks a piece or has it twice.
    Ticket<bool> end_tick(Turn& turn, Box window, std::function<void()> on_pieces);
    /// For ticks in which it is idle.
    void skip(uint64_t ticks) { clock_ += ticks; }

    /// Whether it has nothing to do, now or later, but for what waits for the window to move from `window`.
    [[nodiscard]] Ticket<bool> idle(const Box& window) const;
    /// For how many ticks it has had nothing to do.
    [[nodiscard]] uint64_t idle_ticks() const { return clock_ - std::min(clock_, busy_until_); }

    /// The aftermaths that it expects.
    [[nodiscard]] std::deque<Ticket<>> awaited() const;
    /// Those must be ready.
    [[nodiscard]] PendingWork state() const;
    void restore(const PendingWork& work);

private:
    struct Expected {
        int64_t due = 0;  ///< By `clock_`.
        Ticket<SharedAftermath> aftermath;
    };

    /// Takes all cuts so far, even those that are not due yet. Their work must have finished.
    std::vector<Cut> take_cuts(const Box& window);
    /// Moves those of `cells` that are solid out of a brick, and gives them in the model's colors. The others
    /// are struts; see read_support.comp.
    Brick take_solids(const BrickBits& cells, Brick& from, Model& model) const;
    /// `model` has the piece's solids, counted from its lowest brick.
    void hand_over(const LoosePiece& piece, Model model);
    Ticket<> extract(Turn& turn, std::vector<LoosePiece> pieces, std::function<void()> on_pieces);

    WorldStore& world_;
    BodyChanges& bodies_;
    std::deque<Expected> expected_;  ///< By `due`.
    std::vector<PendingWork::Deferred> deferred_;
    uint64_t clock_ = 0;  ///< Counts ticks. Unlike the world's tick, it never goes back.
    uint64_t next_search_ = 0;
    uint64_t busy_until_ = 0;
};

}  // namespace scree
