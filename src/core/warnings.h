#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace scree {

/// Lines for the user about what went wrong in the background. Any thread may use it.
class Warnings {
public:
    /// A line that repeats the last one is dropped.
    void add(std::string line) {
        const std::lock_guard lock(mutex_);
        if (std::exchange(last_, line) != line) lines_.push_back(std::move(line));
    }
    [[nodiscard]] std::vector<std::string> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(lines_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> lines_;
    std::string last_;
};

}  // namespace scree
