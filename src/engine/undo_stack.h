#pragma once

#include <array>
#include <deque>

#include "engine/checkpoint.h"

namespace scree {

/// The checkpoints that undo and redo return to.
class UndoStack {
public:
    enum class Action : uint8_t { kUndo, kRedo, kCheckpoint };

    /// How many steps there are to undo and to redo.
    struct Depth {
        std::array<size_t, 2> steps{};  ///< By Action.

        [[nodiscard]] bool allows(Action action) const;
        void apply(Action action);
    };

    explicit UndoStack(uint64_t limit_bytes) : limit_bytes_(limit_bytes) {}

    /// Notes an action that has been queued. Each must later be finished, in the same order.
    void expect(Action action) { expected_.push_back(action); }
    void finish_expected() { expected_.pop_front(); }
    /// Whether there will be something to undo or to redo, once the actions that are expected have succeeded.
    [[nodiscard]] bool will_allow(Action action) const;

    /// Adds a step to undo, and forgets those to redo.
    void push(Checkpoint checkpoint);
    /// Where an undo or a redo goes. Null if there is no such step.
    [[nodiscard]] const Checkpoint* target(Action action) const;
    /// After a successful undo, pushes the replaced state onto the redo stack, and the reverse after a redo.
    void commit(Action action, Checkpoint replaced);
    /// Forgets the oldest steps until the rest fit the limit. The nearest step each way always stays.
    void trim(const persist::ChunkStore& chunks);
    void clear() { stacks_ = {}; }

private:
    uint64_t limit_bytes_;
    std::array<std::deque<Checkpoint>, 2> stacks_;  ///< By Action. The nearest step is last.
    std::deque<Action> expected_;
};

}  // namespace scree
