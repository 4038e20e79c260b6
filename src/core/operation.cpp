#include "core/operation.h"

namespace scree::detail {

Operation::~Operation() {
    // The awaited object may refer to the coroutine's variables, so it is destroyed first.
    awaited = {};
    if (coroutine) coroutine.destroy();
}

void Operation::advance(bool wait) {
    if (active || !coroutine) return;
    // Keep this operation alive: what it awaits may poll other operations, which may drop its last ticket.
    const std::shared_ptr<Operation> alive = shared_from_this();
    active = true;
    for (; coroutine && awaited(wait); wait = false) {
        awaited = {};
        coroutine.resume();
    }
    active = false;
}

}  // namespace scree::detail

namespace scree {

Ticket<> all_of(std::deque<Ticket<>> tickets) {
    for (const Ticket<>& ticket : tickets) SCREE_AWAIT(ticket);
    co_return {};
}

}  // namespace scree
