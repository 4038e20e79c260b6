// Which frames a video has, and the camera and the tick of each.
#pragma once

#include <scree/camera_path.h>

#include <cstdint>

#include "commands/commands.h"

namespace scree::cli {

class Film {
public:
    static constexpr double kDefaultSeconds = 6;

    /// Fails if `options` ask for frames that there are not, or if one of the frames has no usable camera.
    /// Without keys in `path`, all frames start from `camera`. The path starts at `start_time`.
    [[nodiscard]] static Result<Film> plan(const FilmOptions& options, const Camera& camera, CameraPath path,
                                           double start_time);

    /// Those to be drawn.
    [[nodiscard]] FrameRange frames() const { return frames_; }
    [[nodiscard]] Camera camera(uint64_t frame) const;
    /// The ticks that run between the frame before and this one.
    [[nodiscard]] uint64_t ticks_before(uint64_t frame) const;

private:
    FilmOptions options_;
    CameraPath path_;
    double start_time_ = 0;
    uint64_t length_ = 0;  ///< In frames.
    FrameRange frames_;
};

}  // namespace scree::cli
