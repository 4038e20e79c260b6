#include "physics/work_sharing.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>

#include "core/tasks.h"

namespace scree::physics {

void for_each_chunk(size_t count, size_t chunk_size, size_t threads,
                    const std::function<void(size_t, size_t, size_t)>& work) {
    struct Counters {
        std::atomic<size_t> next = 0;
        std::atomic<size_t> done = 0;
    };
    const size_t chunks = chunk_count(count, chunk_size);
    const auto counters = std::make_shared<Counters>();
    // A helper that starts after this call has returned finds no chunk, and so never touches `work`.
    const auto take_chunks = [counters, chunks, count, chunk_size, &work] {
        for (size_t chunk = counters->next++; chunk < chunks; chunk = counters->next++) {
            work(chunk, chunk * chunk_size, std::min(count, (chunk + 1) * chunk_size));
            ++counters->done;
        }
    };
    // Waking a thread costs about as much as a chunk does.
    for (size_t helper = 1; helper < std::min(threads, chunks / 2); ++helper) post_to_pool(take_chunks);
    take_chunks();
    while (counters->done < chunks) std::this_thread::yield();
}

}  // namespace scree::physics
