// Module: voxel
#pragma once

#include <scree/result.h>

#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace scree {

/// The outcome of work that was queued. The work happens whether or not the ticket is kept.
template <class T = void>
class Ticket {
public:
    struct State {
        std::optional<Result<T>> outcome;
        /// Moves the work on. If told to wait, it returns only after some progress.
        std::function<void(bool wait)> advance;
    };

    explicit Ticket(std::shared_ptr<State> state) : state_(std::move(state)) {}
    /// A ticket that is ready from the start.
    Ticket(Result<T> outcome) : state_(std::make_shared<State>(State{std::move(outcome), {}})) {}
    Ticket(Error error) : Ticket(Result<T>(std::move(error))) {}

    /// Whether wait() would return at once. Never blocks.
    [[nodiscard]] bool ready() const {
        if (!state_->outcome) state_->advance(false);
        return state_->outcome.has_value();
    }

    /// Blocks until the work is done. The result lives as long as a copy of the ticket does.
    const Result<T>& wait() const& { return finish(); }
    Result<T> wait() && {
        Result<T>& outcome = finish();
        if (state_.use_count() == 1) return std::move(outcome);
        return outcome;
    }

private:
    Result<T>& finish() const {
        std::optional<Result<T>>& outcome = state_->outcome;
        while (!outcome) state_->advance(true);
        return *outcome;
    }

    std::shared_ptr<State> state_;
};

}  // namespace scree
