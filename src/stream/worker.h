#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace scree::stream {

/// One thread that runs tasks in the order in which they came.
class Worker {
public:
    template <class Task>
    auto run(Task task) {
        auto packaged = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
        auto outcome = packaged->get_future();
        const std::lock_guard guard(mutex_);
        tasks_.emplace_back([packaged] { (*packaged)(); });
        wake_.notify_one();
        return outcome;
    }

private:
    void serve(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
            std::function<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            std::exchange(task, {})();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::function<void()>> tasks_;
    std::jthread thread_{
        [this](const std::stop_token& stop) { serve(stop); }};  ///< Last, so that it ends first.
};

template <class T>
bool is_ready(const std::future<T>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace scree::stream
