#include "sandbox/watcher.h"

#include <chrono>
#include <utility>

namespace scree::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kInterval{200};

using Stamps = std::vector<std::pair<fs::file_time_type, uintmax_t>>;

// A missing file gets a stamp too, so that its reappearance counts as a change.
Stamps stamps_of(const std::vector<fs::path>& files) {
    Stamps stamps;
    std::error_code missing;
    for (const fs::path& file : files) {
        stamps.emplace_back(fs::last_write_time(file, missing), fs::file_size(file, missing));
    }
    return stamps;
}

}  // namespace

Watcher::Watcher(const std::vector<fs::path>& files) : files_(files) {
    thread_ = std::thread([this, known = stamps_of(files), stopped = stop_.get_future()]() mutable {
        Stamps before = known;
        while (stopped.wait_for(kInterval) == std::future_status::timeout) {
            // Editors write in several steps, so a change counts once it has been seen twice.
            const Stamps now = stamps_of(files_);
            if (now != known && now == before) {
                known = now;
                changed_ = true;
            }
            before = now;
        }
    });
}

Watcher::~Watcher() {
    stop_.set_value();
    thread_.join();
}

}  // namespace scree::sandbox
