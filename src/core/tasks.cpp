#include "core/tasks.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace scree {
namespace {

/// Starts threads as they are needed.
class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() {
        std::unique_lock lock(mutex_);
        stopping_ = true;
        lock.unlock();
        wake_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    void post(std::function<void()> work) {
        // The extra ones stand in for those that wait for the disk.
        const size_t max_threads = core_count() + 2;
        const std::lock_guard lock(mutex_);
        queue_.push_back(std::move(work));
        wake_.notify_one();
        if (queue_.size() <= idle_ || threads_.size() == max_threads) return;
        try {
            threads_.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
            // Another thread takes the work, or else whoever waits for it.
        }
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            ++idle_;
            wake_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
            --idle_;
            if (stopping_) return;
            std::function<void()> work = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            std::exchange(work, {})();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::function<void()>> queue_;
    std::vector<std::thread> threads_;
    size_t idle_ = 0;
    bool stopping_ = false;
};

}  // namespace

uint64_t& blocking_calls() {
    static thread_local uint64_t count = 0;
    return count;
}

size_t core_count() {
    static const size_t count = std::max(std::thread::hardware_concurrency(), 1U);
    return count;
}

void post_to_pool(std::function<void()> work) {
#ifdef _WIN32
    // Never destroyed: Windows kills a process's threads before it runs a DLL's destructors, and waking or
    // joining those threads would then hang.
    static ThreadPool& pool = *new ThreadPool;
#else
    static ThreadPool pool;
#endif
    pool.post(std::move(work));
}

}  // namespace scree
