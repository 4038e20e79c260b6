#include "core/parallel.h"
#include "core/tasks.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace scree {

Result<> try_in_parallel(size_t count, const std::function<Result<>(size_t)>& work) {
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    size_t failed = count;
    Result<> outcome;
    const auto take_turns = [&] {
        for (size_t index = next++; index < count; index = next++) {
            Result<> result = work(index);
            if (result) continue;
            next = count;
            const std::scoped_lock lock(mutex);
            if (index < failed) outcome = std::move(result);
            failed = std::min(failed, index);
        }
    };
    std::vector<Task<>> helpers;
    for (size_t thread = 1; thread < std::min(count, core_count()); ++thread)
        helpers.emplace_back(take_turns);
    take_turns();
    for (Task<>& helper : helpers) helper.get();
    return outcome;
}

Result<> try_in_parallel(size_t count, const std::function<Result<>(size_t)>& work, std::string_view task,
                         const Progress& progress) {
    const std::thread::id caller = std::this_thread::get_id();
    return try_in_parallel(count, [&](size_t index) {
        if (progress && std::this_thread::get_id() == caller)
            progress(task, static_cast<double>(index) / static_cast<double>(count));
        return work(index);
    });
}

void in_parallel(size_t count, const std::function<void(size_t)>& work) {
    static_cast<void>(try_in_parallel(count, [&](size_t index) {
        work(index);
        return Result<>();
    }));
}

}  // namespace scree
