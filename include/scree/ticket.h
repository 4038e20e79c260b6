// Module: core
#pragma once

#include <scree/result.h>

#include <coroutine>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace scree {
namespace detail {

/// The coroutine behind a ticket. It runs only on the thread that polls it.
struct Operation : std::enable_shared_from_this<Operation> {
    Operation() = default;
    Operation(const Operation&) = delete;
    Operation& operator=(const Operation&) = delete;
    ~Operation();

    /// Resumes the coroutine for as long as what it awaits is done. With `wait`, it blocks once for that.
    void advance(bool wait);

    std::coroutine_handle<> coroutine;  ///< Null once it has ended.
    std::function<bool(bool wait)> awaited;
    bool active = false;  ///< A call of advance is under way, further up the stack.
};

template <class T>
struct OperationOf : Operation {
    std::optional<Result<T>> outcome;
};

}  // namespace detail

/// The outcome of work that was queued. The work happens whether or not the ticket is kept.
template <class T = void>
class Ticket {
public:
    /// A ticket that is ready from the start.
    Ticket(Result<T> outcome) : impl_(std::make_shared<detail::OperationOf<T>>()) {
        impl_->outcome = std::move(outcome);
    }
    Ticket(Error error) : Ticket(Result<T>(std::move(error))) {}

    /// Whether wait() would return at once. Never blocks.
    [[nodiscard]] bool ready() const {
        impl_->advance(false);
        return impl_->outcome.has_value();
    }

    /// Blocks until the work is done. The result lives as long as a copy of the ticket does.
    const Result<T>& wait() const& { return finish(); }
    Result<T> wait() && {
        Result<T>& outcome = finish();
        if (impl_.use_count() == 1) return std::move(outcome);
        return outcome;
    }

private:
    friend struct Access;
    explicit Ticket(std::shared_ptr<detail::OperationOf<T>> impl) : impl_(std::move(impl)) {}

    Result<T>& finish() const {
        while (!impl_->outcome) impl_->advance(true);
        return *impl_->outcome;
    }

    std::shared_ptr<detail::OperationOf<T>> impl_;
};

}  // namespace scree
