#include "engine/keeper.h"

#include <chrono>
#include <new>
#include <system_error>
#include <utility>

#include "core/try.h"

namespace scree {
namespace {

using Way = History::Way;

Error nothing_to_do(Way way) { return fail("there is nothing to {}", way == Way::kBack ? "undo" : "redo"); }

/// Takes the snapshot over, so that its memory is freed here and not on the caller's thread.
Result<> run(const Keeper::Work& work, std::optional<Snapshot> snapshot, Field::Copy smooth,
             std::vector<Emitter> emitters) {
    try {
        History::State present{snapshot->to_model(), snapshot->tick(), std::move(emitters)};
        snapshot.reset();
        SCREE_ASSIGN(present.smooth, std::exchange(smooth, {})());
        return work(std::move(present));
    } catch (const std::bad_alloc&) {
        return fail("there is not enough free memory for a copy of the world");
    }
}

}  // namespace

Keeper::~Keeper() {
    while (!errands_.empty()) advance(true);
}

Ticket<> Keeper::save(Work write) { return add({.work = std::move(write)}); }

Ticket<> Keeper::checkpoint() {
    return add({.work = [this](const History::State& present) { return history_.remember(present); },
                .remembers = true});
}

Ticket<> Keeper::move(Way way) {
    if (!can_move(way)) return nothing_to_do(way);
    const auto work = [this, way](const History::State& present) -> Result<> {
        // An earlier errand may have failed, or pushed this step out.
        if (history_.steps(way) == 0) return nothing_to_do(way);
        SCREE_ASSIGN(destination_, history_.start_move(way, present));
        smooth_changes_ = box_of_differences(present.smooth, destination_.smooth);
        return {};
    };
    return add({.work = work, .way = way});
}

bool Keeper::can_move(Way way) const {
    int64_t back = steps_back_;
    int64_t forward = steps_forward_;
    for (const Errand& errand : errands_) {
        if (errand.remembers) {
            ++back;
            forward = 0;
        } else if (errand.way) {
            const int step = errand.way == Way::kBack ? -1 : 1;
            back += step;
            forward -= step;
        }
    }
    return (way == Way::kBack ? back : forward) > 0;
}

Ticket<> Keeper::add(Errand errand) {
    errand.ticket = std::make_shared<Ticket<>::State>();
    // A ticket calls this only while it has no outcome, and all have one before the keeper is gone.
    errand.ticket->advance = [this](bool wait) { advance(wait); };
    Ticket<> ticket(errand.ticket);
    errands_.push_back(std::move(errand));
    take_snapshots();
    return ticket;
}

/// An errand that follows an undo or a redo has to see its result, so its snapshot waits for that.
void Keeper::take_snapshots() {
    for (Errand& errand : errands_) {
        if (errand.work && !errand.snapshot) {
            errand.snapshot = world_.snapshot();
            errand.smooth = smooth_.copy();
            errand.emitters = emitters_.list();
        }
        if (errand.way) break;
    }
}

void Keeper::advance(bool wait) {
    for (; !errands_.empty(); wait = false) {
        Errand& errand = errands_.front();
        std::optional<Result<>> outcome = resume(errand, wait);
        if (!outcome) return;
        if (errand.way) history_.finish_move(*errand.way, static_cast<bool>(*outcome));
        steps_back_ = static_cast<int64_t>(history_.steps(Way::kBack));
        steps_forward_ = static_cast<int64_t>(history_.steps(Way::kForward));
        errand.ticket->outcome = std::move(outcome);
        errands_.pop_front();
        take_snapshots();
    }
}

std::optional<Result<>> Keeper::resume(Errand& errand, bool wait) {
    if (errand.snapshot) return start_worker(errand, wait);
    if (errand.worker.valid()) return start_restore(errand, wait);
    return await_restore(errand, wait);
}

std::optional<Result<>> Keeper::start_worker(Errand& errand, bool wait) {
    if (!wait && !(errand.snapshot->ready() && errand.smooth->ready())) return std::nullopt;
    Result<Snapshot> snapshot = std::move(*errand.snapshot).wait();
    errand.snapshot.reset();
    if (!snapshot) return snapshot.error();
    SCREE_ASSIGN(Field::Copy smooth, std::move(*std::exchange(errand.smooth, std::nullopt)).wait());
    try {
        errand.worker = std::async(std::launch::async, run, std::exchange(errand.work, {}),
                                   std::move(*snapshot), std::move(smooth), std::move(errand.emitters));
    } catch (const std::system_error& error) {
        return fail("cannot start a thread: {}", error.what());
    }
    return start_restore(errand, wait);
}

std::optional<Result<>> Keeper::start_restore(Errand& errand, bool wait) {
    if (!wait && errand.worker.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return std::nullopt;
    Result<> outcome = errand.worker.get();
    if (!outcome || !errand.way) return outcome;
    History::State destination = std::exchange(destination_, {});
    SCREE_ASSIGN(errand.restored_emitters, emitters_.prepare(std::move(destination.emitters)));
    SCREE_TRY(smooth_.restore(destination.smooth, smooth_changes_));
    errand.restore = world_.restore(destination.model, destination.tick);
    return await_restore(errand, wait);
}

std::optional<Result<>> Keeper::await_restore(Errand& errand, bool wait) {
    if (!wait && !errand.restore->ready()) return std::nullopt;
    SCREE_TRY(errand.restore->wait());
    emitters_.adopt(std::move(errand.restored_emitters));
    return Result<>();
}

}  // namespace scree
