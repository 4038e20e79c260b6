#include "sandbox/autosave.h"

#include <fmt/format.h>
#include <scree/file_access.h>

#include <algorithm>
#include <random>

#include "sandbox/paths.h"

namespace scree::sandbox {
namespace {

constexpr double kAutosaveSeconds = 5;
/// A large world waits this many times as long as its last write took, but no longer than the limit.
constexpr double kWaitPerWrite = 10;
constexpr double kMaxAutosaveSeconds = 120;
constexpr const char* kUnprotected = ". Autosave failed, so a crash would lose your work; save it.";

std::filesystem::path autosave_folder() { return state_folder() / "autosave"; }

}  // namespace

// Each file has a folder of its own, so that it can bear its document's name.
std::vector<std::filesystem::path> Autosave::abandoned() const {
    std::vector<std::filesystem::path> files;
    if (state_folder().empty()) return files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(autosave_folder(), error), end;
         !error && entry != end; entry.increment(error)) {
        const std::filesystem::path& file = entry->path();
        if (entry.depth() == 1 && is_save(file) && file != path_ && claim_path(file)) files.push_back(file);
    }
    std::ranges::sort(files, std::greater(),
                      [&](const std::filesystem::path& file) { return last_write_time(file, error); });
    return files;
}

void Autosave::remove(const std::filesystem::path& file) {
    if (!claim_path(file)) return;  // Another window has recovered it meanwhile.
    std::error_code ignored;        // What is left is offered again.
    std::filesystem::remove(file, ignored);
    std::filesystem::remove(file.parent_path(), ignored);
}

void Autosave::adopt(const std::filesystem::path& file) {
    discard();
    path_ = file;
    if (const auto claim = claim_path(file)) claim_ = *claim;
}

Result<> Autosave::start(LiveWorld& live, const Camera& camera, const std::filesystem::path& name) {
    revision_ = live.revision();
    waited_seconds_ = writing_seconds_ = 0;
    if (path_.empty()) {
        if (state_folder().empty()) return Error{"There is no home folder"};
        std::random_device random;
        const std::filesystem::path folder =
            autosave_folder() / fmt::format("{:08x}{:08x}", random(), random());
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) return Error{folder.string() + ": " + error.message()};
        const std::filesystem::path path =
            folder / ((name.empty() ? "untitled" : name.stem().string()) + ".scree");
        SCREE_ASSIGN(claim_, claim_path(path));
        path_ = path;
    }
    live.engine().notes().camera = camera;
    writing_ = live.engine().save(path_);
    return {};
}

void Autosave::finish() {
    if (writing_) notices_.check(Topic::kAutosave, writing_->wait(), kUnprotected);
    writing_.reset();
}

void Autosave::update(LiveWorld& live, const Camera& camera, const std::filesystem::path& name,
                      double seconds) {
    if (writing_ && !writing_->ready()) {
        writing_seconds_ += seconds;
        return;
    }
    finish();
    if (!live.unsaved()) {
        discard();
    } else if (revision_ != live.revision()) {
        waited_seconds_ += seconds;
        const double due =
            std::clamp(kWaitPerWrite * writing_seconds_, kAutosaveSeconds, kMaxAutosaveSeconds);
        if (waited_seconds_ >= due) notices_.check(Topic::kAutosave, start(live, camera, name), kUnprotected);
    }
}

void Autosave::flush(LiveWorld& live, const Camera& camera, const std::filesystem::path& name) {
    finish();
    if (live.unsaved() && revision_ != live.revision())
        notices_.check(Topic::kAutosave, start(live, camera, name), kUnprotected);
    finish();
}

void Autosave::discard() {
    finish();
    notices_.resolve(Topic::kAutosave);
    if (!path_.empty()) remove(path_);
    path_.clear();
    claim_.reset();
    revision_.reset();
    waited_seconds_ = 0;
}

}  // namespace scree::sandbox
