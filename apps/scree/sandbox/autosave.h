#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "sandbox/live_world.h"

namespace scree::sandbox {

/// Keeps a copy of unsaved work in state_folder(), written in the background. The file is locked while this
/// process lives, so one that can be locked was left by a crash.
class Autosave {
public:
    explicit Autosave(Notices& notices) : notices_(notices) {}

    /// The files that crashes have left, the newest first.
    [[nodiscard]] std::vector<std::filesystem::path> abandoned() const;
    /// Deletes one of those.
    static void remove(const std::filesystem::path& file);
    /// Continues in one of those, whose world has been opened.
    void adopt(const std::filesystem::path& file);

    /// Call it once a frame. `name` is that of the document.
    void update(LiveWorld& live, const Camera& camera, const std::filesystem::path& name, double seconds);
    /// Brings the file up to date, and waits for that.
    void flush(LiveWorld& live, const Camera& camera, const std::filesystem::path& name);
    /// Deletes the file, once the work is saved or the user has given it up.
    void discard();

private:
    Result<> start(LiveWorld& live, const Camera& camera, const std::filesystem::path& name);
    void finish();

    Notices& notices_;
    std::filesystem::path path_;
    std::shared_ptr<void> claim_;
    std::optional<Ticket<>> writing_;
    std::optional<uint64_t> revision_;  ///< Of the last attempt.
    double writing_seconds_ = 0;        ///< How long the last write took.
    double waited_seconds_ = 0;         ///< For how long there have been edits that the file lacks.
};

}  // namespace scree::sandbox
