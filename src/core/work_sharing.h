// The short parallel loops of a tick.
#pragma once

#include <cstddef>
#include <functional>

namespace scree {

[[nodiscard]] size_t sharing_threads();

/// Calls `work(chunk, first, end)` for each run of `chunk_size` indices below `count`, on up to `threads`
/// threads. The caller takes chunks too, and waits only for those that others have begun. So a busy pool
/// cannot hold it up, and it is not one of the blocking_calls.
void for_each_chunk(size_t count, size_t chunk_size, size_t threads,
                    const std::function<void(size_t, size_t, size_t)>& work);

/// Calls `own` on this thread, and meanwhile `other` on a helper, or afterward if none has begun it.
void run_side_by_side(const std::function<void()>& own, const std::function<void()>& other);

constexpr size_t chunk_count(size_t count, size_t chunk_size) {
    return (count + chunk_size - 1) / chunk_size;
}

}  // namespace scree
