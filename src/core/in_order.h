#pragma once

#include <scree/result.h>

#include <algorithm>
#include <cstddef>
#include <deque>

#include "core/tasks.h"

namespace scree {

/// Calls `make(size_t)` for each number below `count`, on several threads, and hands what it makes to
/// `use(size_t, made)` on this thread and in order. Stops at the first `use` that fails.
template <class Make, class Use>
Result<> make_in_order(size_t count, const Make& make, Use use) {
    const size_t ahead = std::clamp<size_t>(core_count(), 2, 16);
    std::deque<Task<decltype(make(count))>> pending;
    for (size_t started = 0, used = 0; used < count; ++used) {
        while (started < count && pending.size() < ahead) {
            pending.emplace_back([&make, number = started++] { return make(number); });
        }
        SCREE_TRY(use(used, pending.front().get()));
        pending.pop_front();
    }
    return {};
}

}  // namespace scree
