#include "voxel/timeline.h"

namespace scree {

struct Timeline::Action final : Entry {
    explicit Action(std::function<void()> own) : action(std::move(own)) {}
    bool advance(bool /*wait*/) override {
        action();
        return true;
    }
    std::function<void()> action;
};

Timeline::~Timeline() = default;

void Timeline::then(std::function<void()> action) {
    entries_.push_back(std::make_unique<Action>(std::move(action)));
    if (entries_.size() == 1) advance(false);
}

void Timeline::advance(bool wait) {
    // An operation polls the queue, which calls this again.
    if (std::exchange(advancing_, true)) return;
    for (; !entries_.empty() && entries_.front()->advance(wait); wait = false) {
        // Closing its turn may add entries, so it leaves the list first.
        const std::unique_ptr<Entry> ended = std::move(entries_.front());
        entries_.pop_front();
    }
    advancing_ = false;
}

}  // namespace scree
