#include "core/work_sharing.h"

#include <algorithm>
#include <array>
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

    /// Work that runs beside the loops, until someone takes it.
    std::atomic<std::packaged_task<void()>*> side_work = nullptr;

    bool take_side_work() {
        std::packaged_task<void()>* const taken =
            side_work != nullptr ? side_work.exchange(nullptr) : nullptr;
        // Its owner may return as soon as it has run.
        if (taken != nullptr) std::exchange(*taken, {})();
        return taken != nullptr;
    }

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
            if (board->take_side_work() || board->take_chunks()) last = Clock::now();
        }
        --board->helpers;
    });
}

const std::shared_ptr<Board>& own_board() {
    static thread_local const auto board = std::make_shared<Board>();
    return board;
}

void ensure_threads(const std::shared_ptr<Board>& board, size_t wanted) {
    const size_t present = 1 + board->helpers;
    if (present >= wanted) return;
    board->helpers += wanted - present;
    call_helpers(board, wanted - present);
}

}  // namespace

size_t sharing_threads() {
    // More would find no chunks to take. A large machine keeps some cores for the driver and the game.
    constexpr size_t kMaxThreads = 16;
    return std::min(core_count() - core_count() / 8, kMaxThreads);
}

void for_each_chunk(size_t count, size_t chunk_size, size_t threads,
                    const std::function<void(size_t, size_t, size_t)>& work) {
    const std::shared_ptr<Board>& board = own_board();
    const size_t chunks = chunk_count(count, chunk_size);
    const std::function<void(size_t)> do_chunk = [&](size_t chunk) {
        work(chunk, chunk * chunk_size, std::min(count, (chunk + 1) * chunk_size));
    };
    board->work = &do_chunk;
    board->done = 0;
    board->offer = ((board->offer >> 32) + 1) << 32 | chunks;
    // Few chunks are not worth waking anyone.
    ensure_threads(board, std::min(threads, chunks / 2));
    board->take_chunks();
    while (board->done < chunks) std::this_thread::yield();
}

void run_side_by_side(const std::function<void()>& own, const std::function<void()>& other) {
    const std::shared_ptr<Board>& board = own_board();
    std::packaged_task<void()> own_task(own);
    std::packaged_task<void()> other_task(other);
    std::array results{own_task.get_future(), other_task.get_future()};
    board->side_work = &other_task;
    ensure_threads(board, std::min<size_t>(sharing_threads(), 2));
    own_task();
    board->take_side_work();
    for (std::future<void>& result : results) result.wait();
    for (std::future<void>& result : results) result.get();
}

}  // namespace scree
