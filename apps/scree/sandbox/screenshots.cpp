#include "sandbox/screenshots.h"

#include <scree/files.h>

#include "sandbox/paths.h"

namespace scree::sandbox {
namespace {

Result<std::filesystem::path> write(const Result<ByteImage>& picture, const std::string& stem,
                                    const std::filesystem::path& chosen) {
    if (!picture) return picture.error();
    const std::filesystem::path path = chosen.empty() ? free_path(stem, ".png") : chosen;
    SCREE_TRY(write_png(path, *picture));
    return path;
}

}  // namespace

void Screenshots::poll() {
    if (writing_.valid()) {
        if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        const Result<std::filesystem::path> path = writing_.get();
        if (notices_.check(Topic::kScreenshot, path)) notices_.tell("Saved " + path->string());
    }
    if (waiting_.empty() || !waiting_.front().picture.ready()) return;
    Shot& shot = waiting_.front();
    writing_ = std::async(std::launch::async, write, std::move(shot.picture).wait(), shot.stem, shot.path);
    waiting_.pop_front();
}

}  // namespace scree::sandbox
