// The one mechanism behind tickets. A function that returns a Ticket may be a coroutine, an *operation*. It
// runs at once up to its first wait, and goes on whenever its ticket is polled. It ends when the last copy of
// the ticket does, so work that must happen anyway needs someone to keep a copy.
//
// Give `co_await` a named variable: GCC 12 destroys some temporaries of such an expression twice.
#pragma once

#include <scree/ticket.h>

#include <deque>
#include <exception>
#include <new>

#include "core/access.h"
#include "core/tasks.h"

namespace scree {

/// Advances some work, and returns whether it is done. With `wait`, it may block until there has been some
/// progress.
using Poll = std::function<bool(bool wait)>;

template <class T>
Poll poll_of(Ticket<T> ticket) {
    return [ticket = std::move(ticket)](bool wait) {
        impl_of(ticket).advance(wait);
        return impl_of(ticket).outcome.has_value();
    };
}

/// `task` must outlive the result.
template <class T>
Poll poll_of(const Task<T>& task) {
    return [&task](bool wait) {
        if (wait) task.wait();
        return task.ready();
    };
}

template <class T>
class TicketPromise {
public:
    TicketPromise() = default;
    TicketPromise(const TicketPromise&) = delete;
    TicketPromise& operator=(const TicketPromise&) = delete;
    ~TicketPromise() { operation_->coroutine = {}; }

    Ticket<T> get_return_object() {
        auto operation = std::make_shared<detail::OperationOf<T>>();
        operation_ = operation.get();
        operation->coroutine = std::coroutine_handle<TicketPromise>::from_promise(*this);
        return Access::make<Ticket<T>>(std::move(operation));
    }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the analyzer misses the promise's construction.
    void return_value(Result<T> outcome) { operation_->outcome = std::move(outcome); }
    void unhandled_exception() {
        try {
            throw;
        } catch (const std::bad_alloc&) {
            operation_->outcome = Error{"there is not enough free memory", ErrorCode::kOutOfMemory};
        } catch (const std::exception& error) {
            operation_->outcome = Error{error.what()};
        }
    }

    /// Suspends the operation, even if `poll` would be done at once.
    auto await_transform(const Poll& poll) {
        operation_->awaited = poll;
        return std::suspend_always();
    }
    /// Gives the ticket's result.
    template <class U>
    auto await_transform(const Ticket<U>& ticket) {
        struct Awaiter {
            const Ticket<U>* ticket;
            detail::Operation* operation;
            [[nodiscard]] bool await_ready() const { return ticket->ready(); }
            void await_suspend(std::coroutine_handle<> /*own*/) const {
                operation->awaited = poll_of(*ticket);
            }
            [[nodiscard]] const Result<U>& await_resume() const { return ticket->wait(); }
        };
        return Awaiter{&ticket, operation_};
    }

private:
    detail::OperationOf<T>* operation_ = nullptr;
};

}  // namespace scree

template <class T, class... Args>
struct std::coroutine_traits<scree::Ticket<T>, Args...> {
    // NOLINTNEXTLINE(readability-identifier-naming): the language dictates this name.
    using promise_type = scree::TicketPromise<T>;
};

namespace scree {

/// The result of an operation that has queued work without waiting for it.
template <class T = void>
struct Queued {
    Ticket<T> done;
};

/// The outcome of that work.
template <class T>
Ticket<T> outcome_of(Ticket<Queued<T>> queuing) {
    const Result<Queued<T>>& queued = co_await queuing;
    if (!queued) co_return queued.error();
    const Ticket<T> done = queued->done;
    co_return co_await done;
}

/// A ticket that calls `advance` until the outcome is set, and never after that.
template <class T>
Ticket<T> ticket_for(std::shared_ptr<std::optional<Result<T>>> outcome,
                     std::function<void(bool wait)> advance) {
    const Poll finished = [&](bool wait) {
        if (!*outcome) advance(wait);
        return outcome->has_value();
    };
    if (!*outcome) co_await finished;
    co_return std::move(**outcome);
}

/// Done when all are, or when the first has failed.
Ticket<> all_of(std::deque<Ticket<>> tickets);

template <class T>
Ticket<> without_value(Ticket<T> ticket) {
    const Result<T>& outcome = co_await ticket;
    co_return outcome ? Result<>() : outcome.error();
}

/// Runs `work`, which returns a Result<T>, as a Task.
template <class T>
Ticket<T> in_background(std::function<Result<T>()> work) {
    Task<Result<T>> task(std::move(work));
    const Poll done = poll_of(task);
    co_await done;
    co_return task.get();
}

}  // namespace scree

/// SCREE_TRY and SCREE_ASSIGN, inside an operation.
#define SCREE_CO_TRY(...)                                                                         \
    do {                                                                                          \
        if (const auto& scree_tried = (__VA_ARGS__); !scree_tried) co_return scree_tried.error(); \
    } while (false)
#define SCREE_CO_ASSIGN(target, ...)                                                                 \
    auto SCREE_JOIN(scree_result_, __LINE__) = (__VA_ARGS__);                                        \
    if (!SCREE_JOIN(scree_result_, __LINE__)) co_return SCREE_JOIN(scree_result_, __LINE__).error(); \
    target = std::move(*SCREE_JOIN(scree_result_, __LINE__))

// The copy keeps the ticket alive while the operation is suspended, whatever becomes of the original.
// NOLINTBEGIN(performance-unnecessary-copy-initialization)

/// Awaits a ticket, and returns its error from the operation.
#define SCREE_AWAIT(...)                                     \
    do {                                                     \
        const auto scree_ticket = (__VA_ARGS__);             \
        const auto& scree_outcome = co_await scree_ticket;   \
        if (!scree_outcome) co_return scree_outcome.error(); \
    } while (false)
/// The same, and otherwise copies its value into `target`, which may be a declaration.
#define SCREE_AWAIT_INTO(target, ...)                               \
    const auto SCREE_JOIN(scree_ticket_, __LINE__) = (__VA_ARGS__); \
    SCREE_AWAIT(SCREE_JOIN(scree_ticket_, __LINE__));               \
    target = *SCREE_JOIN(scree_ticket_, __LINE__).wait()

// NOLINTEND(performance-unnecessary-copy-initialization)
