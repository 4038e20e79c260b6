#include "core/work_sharing.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

#include "core/tasks.h"

namespace scree {
namespace {

/// A tick has a dozen short loops, and waking a thread takes as long as its share of one. So a helper waits
/// this long for the next loop before it goes back to the pool.
constexpr std::chrono::microseconds kLingering{700};

/// Where one thread offers its loops to its helpers.
struct Board {
    /// The chunks that are left in the low half, and the loop's number in the high half. So a helper that has
    /// fallen behind cannot take a chunk by mistake.
    std::atomic<uint64_t> offer = 0;
    std::atomic<size_t> done = 0;
    std::atomic<size_t> helpers = 0;
    /// It is valid for as long as a chunk is taken and not done.
    const std::function<void(size_t)>* work = nullptr;

    /// Whether there were any.
    bool take_chunks() {
        bool took = false;
        for (uint64_t seen = offer; static_cast<uint32_t>(seen) > 0;) {
            if (!offer.compare_exchange_weak(seen, seen - 1)) continue;
            (*work)(static_cast<uint32_t>(seen) - 1);
            ++done;
            took = true;
        }
        return took;
    }
};

/// Each helper calls up two more, so that the owner of the board pays for waking only one.
void call_helpers(const std::shared_ptr<Board>& board, size_t count) {
    if (count == 0) return;
    post_to_pool([board, others = count - 1] {
        using Clock = std::chrono::steady_clock;
        call_helpers(board, others / 2);
        call_helpers(board, others - others / 2);
        for (Clock::time_point last = Clock::now(); Clock::now() - last < kLingering;) {
            if (board->take_chunks()) last = Clock::now();
        }
        --board->helpers;
    });
}

}  // namespace

size_t sharing_threads() {
    // More would find no chunks to take. A large machine keeps some cores for the driver and the game.
    constexpr size_t kMaxThreads = 16;
    return std::min(core_count() - core_count() / 8, kMaxThreads);
}

void for_each_chunk(size_t count, size_t chunk_size, size_t threads,
                    const std::function<void(size_t, size_t, size_t)>& work) {
    static thread_local const auto board = std::make_shared<Board>();
    const size_t chunks = chunk_count(count, chunk_size);
    const std::function<void(size_t)> do_chunk = [&](size_t chunk) {
        work(chunk, chunk * chunk_size, std::min(count, (chunk + 1) * chunk_size));
    };
    board->work = &do_chunk;
    board->done = 0;
    board->offer = ((board->offer >> 32) + 1) << 32 | chunks;
    // Few chunks are not worth waking anyone.
    const size_t wanted = std::min(threads, chunks / 2);
    if (const size_t present = 1 + board->helpers; present < wanted) {
        board->helpers += wanted - present;
        call_helpers(board, wanted - present);
    }
    board->take_chunks();
    while (board->done < chunks) std::this_thread::yield();
}

}  // namespace scree
