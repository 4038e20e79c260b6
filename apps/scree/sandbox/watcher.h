#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <thread>
#include <vector>

namespace scree::sandbox {

/// Notices, on a thread of its own, when files are written or replaced.
class Watcher {
public:
    explicit Watcher(const std::vector<std::filesystem::path>& files);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    /// Whether a file has changed, and then stayed as it is for a moment, since the last call.
    [[nodiscard]] bool take_change() { return changed_.exchange(false); }

private:
    std::vector<std::filesystem::path> files_;
    std::atomic<bool> changed_ = false;
    std::promise<void> stop_;
    std::thread thread_;
};

}  // namespace scree::sandbox
