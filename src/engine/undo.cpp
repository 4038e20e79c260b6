#include <scree/engine.h>

#include "core/try.h"
#include "engine/engine_impl.h"

namespace scree {
namespace {

using Action = UndoStack::Action;

Error nothing_to_do(Action action) {
    return fail("there is nothing to {}", action == Action::kUndo ? "undo" : "redo");
}

Ticket<SharedCheckpoint> shared(Ticket<Checkpoint> captured, bool collapses) {
    SCREE_AWAIT_INTO(const Checkpoint& checkpoint, captured);
    const auto own = std::make_shared<Checkpoint>(checkpoint);
    own->collapses = collapses;
    co_return SharedCheckpoint(own);
}

}  // namespace

Ticket<> Engine::Impl::change_history(Turn& turn, Action action, UndoDesc desc) {
    Ticket<Checkpoint> captured = capture(turn);
    if (const Result<Checkpoint>& outcome = co_await captured; !outcome) {
        // Without this step, one undo would take away more than the last change.
        if (action == Action::kCheckpoint) history.clear();
        co_return outcome.error();
    }
    Checkpoint present = *std::move(captured).wait();
    if (action == Action::kCheckpoint) {
        history.push(std::move(present));
    } else {
        const Checkpoint* target = history.target(action);
        if (target == nullptr) co_return nothing_to_do(action);
        SCREE_AWAIT(restore(turn, present, *target, desc));
        history.commit(action, std::move(present));
    }
    history.trim(chunks);
    co_return {};
}

Ticket<> Engine::Impl::queue_history(Action action, UndoDesc desc) {
    if (!history.will_allow(action)) return nothing_to_do(action);
    if (recorder && !recorder->history().allows(action))
        return fail("a replay cannot go back to before its start; stop recording first");
    if (recorder) recorder->history().apply(action);
    impl_of(physics).flush();
    using Noted = command::ChangeHistory::Action;
    const Noted goes = action == Action::kUndo ? Noted::kUndo : Noted::kRedo;
    note(
        command::ChangeHistory{action == Action::kCheckpoint ? Noted::kCheckpoint : goes, desc.keeps_player});
    history.expect(action);
    Ticket<> changed =
        timeline.add<void>([this, action, desc](Turn& turn) { return change_history(turn, action, desc); });
    timeline.then([this] { history.finish_expected(); });
    return changed;
}

Ticket<> Engine::Impl::run_roll_back(Turn& turn, SharedCheckpoint target) {
    SCREE_AWAIT_INTO(const Checkpoint& present, capture(turn));
    SCREE_AWAIT(restore(turn, present, *target, {}));
    co_return {};
}

Ticket<SharedCheckpoint> Engine::capture() {
    impl_of(physics()).flush();
    return shared(
        impl_->timeline.add<Checkpoint>([own = impl_.get()](Turn& turn) { return own->capture(turn); }),
        collapses());
}

// It waits, because calls are checked against the bodies, characters and emitters that there are at the time.
Result<> Engine::roll_back(const SharedCheckpoint& checkpoint) {
    if (!checkpoint || checkpoint->world.lock().get() != &impl_->store)
        return fail("the checkpoint is not one of this engine's");
    if (recording()) return fail("a replay cannot hold a roll back; stop recording first");
    impl_of(physics()).flush();
    const Ticket<> returned = impl_->timeline.add<void>(
        [own = impl_.get(), checkpoint](Turn& turn) { return own->run_roll_back(turn, checkpoint); });
    SCREE_TRY(returned.wait());
    set_collapse(checkpoint->collapses);
    return {};
}

Ticket<> Engine::checkpoint() { return impl_->queue_history(Action::kCheckpoint); }
bool Engine::can_undo() const { return impl_->history.will_allow(Action::kUndo); }
bool Engine::can_redo() const { return impl_->history.will_allow(Action::kRedo); }
Ticket<> Engine::undo(const UndoDesc& desc) { return impl_->queue_history(Action::kUndo, desc); }
Ticket<> Engine::redo(const UndoDesc& desc) { return impl_->queue_history(Action::kRedo, desc); }

}  // namespace scree
