#include "engine/land_keeper.h"

#include "core/try.h"

namespace scree {

LandKeeper::~LandKeeper() {
    while (!errands_.empty()) advance(true);
}

Ticket<> LandKeeper::move(History::Way way) {
    if (!can_move(way)) return fail("there is nothing to {}", way == History::Way::kBack ? "undo" : "redo");
    return add({.way = way});
}

bool LandKeeper::can_move(History::Way way) const {
    std::array steps{std::ssize(sides_[0]), std::ssize(sides_[1])};
    for (const Errand& errand : errands_) {
        if (errand.write || errand.restored) continue;
        const size_t from = errand.way == History::Way::kBack ? 0 : 1;
        steps[from] = errand.way ? steps[from] - 1 : 0;
        ++steps[1 - from];
    }
    return steps[static_cast<size_t>(way)] > 0;
}

Ticket<> LandKeeper::add(Errand errand) {
    errand.ticket = std::make_shared<Ticket<>::State>();
    errand.ticket->advance = [this](bool wait) { advance(wait); };
    Ticket<> ticket(errands_.emplace_back(std::move(errand)).ticket);
    capture();
    return ticket;
}

/// An errand that follows an undo or a redo has to see its result, so its capture waits for that.
void LandKeeper::capture() {
    for (Errand& errand : errands_) {
        if (!errand.moment) {
            errand.moment = std::make_shared<stream::Moment>();
            errand.emitters = emitters_.list();
            errand.captured = streamer_.capture(errand.moment);
        }
        if (errand.way) break;
    }
}

void LandKeeper::advance(bool wait) {
    for (; !errands_.empty(); wait = false) {
        errands_.front().ticket->outcome = resume(errands_.front(), wait);
        if (!errands_.front().ticket->outcome) return;
        errands_.pop_front();
        capture();
    }
}

std::optional<Result<>> LandKeeper::resume(Errand& errand, bool wait) {
    if (errand.captured) {
        if (!wait && !errand.captured->ready()) return std::nullopt;
        SCREE_TRY(errand.captured->wait());
        errand.captured.reset();
        SCREE_TRY(begin(errand));
    }
    if (errand.restored)
        return wait || errand.restored->ready() ? std::optional(errand.restored->wait()) : std::nullopt;
    if (errand.writing.valid())
        return wait || stream::is_ready(errand.writing) ? std::optional(errand.writing.get()) : std::nullopt;
    return Result<>();
}

Result<> LandKeeper::begin(Errand& errand) {
    using Way = History::Way;
    constexpr size_t kMaxSteps = 100;
    State present{std::move(*errand.moment), std::move(errand.emitters)};
    if (errand.write) {
        errand.writing =
            std::async(std::launch::async, [write = errand.write, present, palette = world_.palette()] {
                present.moment.filled.wait();
                return write(present, palette);
            });
    } else if (!errand.way) {
        side(Way::kForward).clear();
        side(Way::kBack).push_back(std::move(present));
        if (side(Way::kBack).size() > kMaxSteps) side(Way::kBack).pop_front();
    } else {
        std::deque<State>& steps = side(*errand.way);
        if (steps.empty()) return fail("that step is no longer in the history");
        SCREE_ASSIGN(Emitters::Prepared emitters, emitters_.prepare(steps.back().emitters));
        emitters_.adopt(std::move(emitters));
        errand.restored = streamer_.restore(std::move(steps.back().moment));
        steps.pop_back();
        side(errand.way == Way::kBack ? Way::kForward : Way::kBack).push_back(std::move(present));
    }
    return {};
}

}  // namespace scree
