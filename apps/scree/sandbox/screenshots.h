#pragma once

#include <scree/app.h>

#include <deque>
#include <filesystem>
#include <future>
#include <string>

#include "sandbox/ui/notices.h"

namespace scree::sandbox {

/// Saves screenshots to the working folder under unused names, without blocking frames.
class Screenshots {
public:
    explicit Screenshots(Notices& notices) : notices_(notices) {}

    void add(Ticket<ByteImage> picture, std::string stem) {
        waiting_.push_back({std::move(picture), std::move(stem)});
    }
    /// Writes to `path`, and replaces what is there.
    void add_as(Ticket<ByteImage> picture, std::filesystem::path path) {
        waiting_.push_back({std::move(picture), {}, std::move(path)});
    }
    /// Call it once a frame.
    void poll();
    [[nodiscard]] bool busy() const { return !waiting_.empty() || writing_.valid(); }

private:
    struct Shot {
        Ticket<ByteImage> picture;
        std::string stem;
        std::filesystem::path path;  ///< If empty, it is made from `stem`.
    };

    Notices& notices_;
    std::deque<Shot> waiting_;
    std::future<Result<std::filesystem::path>> writing_;  ///< One at a time, so no two take one name.
};

}  // namespace scree::sandbox
