#include "engine/undo_stack.h"

namespace scree {
namespace {

constexpr size_t kUndoSteps = 0;
constexpr size_t kRedoSteps = 1;

}  // namespace

bool UndoStack::Depth::allows(Action action) const {
    return action == Action::kCheckpoint || steps[static_cast<size_t>(action)] > 0;
}

void UndoStack::Depth::apply(Action action) {
    if (!allows(action)) return;
    const size_t from = action == Action::kUndo ? kUndoSteps : kRedoSteps;
    steps[from] = action == Action::kCheckpoint ? 0 : steps[from] - 1;
    ++steps[1 - from];
}

bool UndoStack::will_allow(Action action) const {
    Depth depth{{stacks_[kUndoSteps].size(), stacks_[kRedoSteps].size()}};
    for (const Action next : expected_) depth.apply(next);
    return depth.allows(action);
}

void UndoStack::push(Checkpoint checkpoint) {
    stacks_[kRedoSteps].clear();
    stacks_[kUndoSteps].push_back(std::move(checkpoint));
}

const Checkpoint* UndoStack::target(Action action) const {
    const std::deque<Checkpoint>& steps = stacks_[static_cast<size_t>(action)];
    return steps.empty() ? nullptr : &steps.back();
}

void UndoStack::commit(Action action, Checkpoint replaced) {
    const auto from = static_cast<size_t>(action);
    stacks_[from].pop_back();
    stacks_[1 - from].push_back(std::move(replaced));
}

void UndoStack::trim(const persist::ChunkStore& chunks) {
    uint64_t own_bytes = 0;
    for (const std::deque<Checkpoint>& steps : stacks_) {
        for (const Checkpoint& step : steps) own_bytes += step.size_bytes();
    }
    for (std::deque<Checkpoint>& steps : stacks_) {
        for (; steps.size() > 1 && own_bytes + chunks.retired_bytes() > limit_bytes_; steps.pop_front())
            own_bytes -= steps.front().size_bytes();
    }
}

}  // namespace scree
