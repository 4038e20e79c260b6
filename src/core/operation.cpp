#include "core/operation.h"

namespace scree::detail {

Operation::~Operation() {
    // What it awaits may refer to its variables, and so goes first.
    awaited = {};
    if (coroutine) coroutine.destroy();
}

void Operation::advance(bool wait) {
    if (active || !coroutine) return;
    // What it awaits may poll others, and they may drop the last ticket of this one.
    const std::shared_ptr<Operation> alive = shared_from_this();
    active = true;
    for (; coroutine && awaited(wait); wait = false) {
        awaited = {};
        coroutine.resume();
    }
    active = false;
}

}  // namespace scree::detail
