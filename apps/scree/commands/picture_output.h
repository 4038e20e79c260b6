// Where `render` puts its pictures: one file, numbered files or a video.
#pragma once

#include <scree/video.h>

#include <deque>
#include <future>
#include <optional>

#include "commands/commands.h"

namespace scree::cli {

class PictureOutput {
public:
    /// Finds out whether the output can be written, and starts ffmpeg for a video. Call it before long work.
    [[nodiscard]] static Result<PictureOutput> open(const RenderOptions& options);

    /// Whether it takes more than one picture.
    [[nodiscard]] bool takes_frames() const { return numbered_ || video_; }

    /// Takes the renderer's last picture. Other threads encode it, so a later call may report its failure.
    Result<> add(Renderer& renderer, uint64_t frame = 0);
    Result<> finish();

private:
    [[nodiscard]] std::filesystem::path path_of(uint64_t frame) const;
    Result<> wait_until(size_t left);

    std::filesystem::path path_;
    bool numbered_ = false;
    std::optional<VideoWriter> video_;
    std::deque<std::future<Result<>>> writing_;
};

}  // namespace scree::cli
