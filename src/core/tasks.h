// The library's one pool of threads. Everything that runs off the caller's thread is a Task.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace scree {

/// Counts the times that this thread has blocked on the GPU, a compiler or a task. A game's frames never
/// block.
uint64_t& blocking_calls();

/// The threads that can usefully compute at once.
size_t core_count();

/// Runs `work` on a thread of the pool. Calls start in the order in which they were posted.
void post_to_pool(std::function<void()> work);

/// Work for the pool, and its result. Destroying a task cancels it if it has not started, and otherwise waits
/// for it, so its function may refer to anything that outlives the task.
template <class T = void>
class Task {
public:
    Task() = default;
    template <class Work>
    explicit Task(Work work)
        : shared_(std::make_shared<Shared>(std::move(work))), result_(shared_->work.get_future()) {
        post_to_pool([shared = shared_] { shared->run(); });
    }
    Task(Task&&) noexcept = default;
    Task& operator=(Task other) noexcept {
        std::swap(shared_, other.shared_);
        std::swap(result_, other.result_);
        return *this;
    }
    Task(const Task&) = delete;
    ~Task() {
        if (!result_.valid()) return;
        if (shared_->claimed.test_and_set()) {
            wait();
        } else {
            shared_->work = {};
        }
    }

    [[nodiscard]] bool ready() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// If no thread has started the work, this one does it. So tasks that wait for tasks cannot deadlock.
    void wait() const {
        if (ready()) return;
        ++blocking_calls();
        shared_->run();
        result_.wait();
    }
    /// Waits, and gives the result, once.
    T get() {
        wait();
        return result_.get();
    }

private:
    struct Shared {
        template <class Work>
        explicit Shared(Work function) : work(std::move(function)) {}
        void run() {
            if (!claimed.test_and_set()) std::exchange(work, {})();
        }
        std::packaged_task<T()> work;
        std::atomic_flag claimed;
    };

    std::shared_ptr<Shared> shared_;
    std::future<T> result_;
};

}  // namespace scree
