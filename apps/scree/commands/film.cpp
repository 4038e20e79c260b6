#include "commands/film.h"

#include <fmt/format.h>
#include <scree/app.h>

#include <cmath>
#include <utility>

namespace scree::cli {
namespace {

constexpr double kMaxFrames = 10'000'000;

}  // namespace

Result<Film> Film::plan(const FilmOptions& options, const Camera& camera, CameraPath path,
                        double start_time) {
    if (path.keys.empty()) path.keys.push_back({start_time, camera});
    const double path_seconds = path.keys.back().time - start_time;
    // A path's own length includes a frame at its last key.
    const double usual = path_seconds > 0 ? path_seconds + 1 / options.fps : kDefaultSeconds;
    const double length = std::max(std::round(options.seconds.value_or(usual) * options.fps), 1.0);
    if (length > kMaxFrames) {
        return Error{
            fmt::format("the video would have {:.0f} frames; the limit is {:.0f}", length, kMaxFrames)};
    }

    Film film;
    film.options_ = options;
    film.path_ = std::move(path);
    film.start_time_ = start_time;
    film.length_ = static_cast<uint64_t>(length);
    film.frames_ = options.frames.value_or(FrameRange{});
    if (film.frames_.first >= film.length_) {
        return Error{fmt::format("--frames starts at {}, but the video's last frame is {}",
                                 film.frames_.first, film.length_ - 1)};
    }
    film.frames_.end = std::min(film.frames_.end, film.length_);
    for (uint64_t frame = film.frames_.first; frame < film.frames_.end; ++frame) {
        const Result<> usable = film.camera(frame).check();
        if (!usable) return Error{fmt::format("in frame {}, {}", frame, usable.error().message)};
    }
    return film;
}

Camera Film::camera(uint64_t frame) const {
    const auto number = static_cast<double>(frame);
    const Camera on_path = path_.at(start_time_ + number / options_.fps);
    return options_.turntable ? orbited(on_path, 360 * number / static_cast<double>(length_)) : on_path;
}

uint64_t Film::ticks_before(uint64_t frame) const {
    if (frame == 0) return 0;
    if (options_.ticks_per_frame) return *options_.ticks_per_frame;
    const auto ticks_until = [&](uint64_t number) {
        return static_cast<uint64_t>(static_cast<double>(number * kTicksPerSecond) / options_.fps);
    };
    return ticks_until(frame) - ticks_until(frame - 1);
}

}  // namespace scree::cli
