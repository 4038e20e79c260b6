#include "commands/picture_output.h"

#include <fmt/format.h>
#include <scree/files.h>

#include <algorithm>
#include <thread>

#include "console.h"
#include "output.h"

namespace scree::cli {

Result<PictureOutput> PictureOutput::open(const RenderOptions& options) {
    const FilmOptions& film = options.film;
    const bool video = extension_of(options.output) == ".mp4";
    PictureOutput output;
    output.path_ = options.output;
    output.numbered_ = !video && film.seconds;
    SCREE_TRY(check_output(output.path_of(film.frames.value_or(FrameRange{}).first),
                           {".png", ".exr", ".npy", ".mp4"}));
    if (video) {
        if (options.transparent)
            return Error{options.output.string() +
                         ": an .mp4 has no alpha; with --transparent, write .png or .exr frames"};
        const Resolution size = options.resolution.value_or(Resolution{});
        const bool odd = size.width % 2 != 0 || size.height % 2 != 0;
        SCREE_ASSIGN(output.video_,
                     VideoWriter::create(options.output, {.fps = film.fps, .full_color = odd}));
        if (odd) print_warning("some players refuse a video with an odd width or height");
    }
    return output;
}

std::filesystem::path PictureOutput::path_of(uint64_t frame) const {
    if (!numbered_) return path_;
    return path_.parent_path() /
           fmt::format("{}-{:04}{}", path_.stem().string(), frame, path_.extension().string());
}

Result<> PictureOutput::add(Renderer& renderer, uint64_t frame) {
    if (video_) {
        SCREE_ASSIGN(const ByteImage bytes, renderer.read_bytes());
        return video_->append(bytes);
    }
    // A GPU draws a picture in far less time than one core takes to compress it.
    SCREE_TRY(wait_until(std::clamp(std::thread::hardware_concurrency(), 1U, 8U) - 1));
    const std::string extension = extension_of(path_);
    if (extension == ".png") {
        SCREE_ASSIGN(ByteImage bytes, renderer.read_bytes());
        writing_.push_back(std::async(std::launch::async, write_png, path_of(frame), std::move(bytes)));
        return {};
    }
    SCREE_ASSIGN(FloatImage floats, renderer.read_floats());
    writing_.push_back(
        std::async(std::launch::async, [extension, path = path_of(frame), image = std::move(floats)] {
            return extension == ".exr" ? write_exr(path, image) : write_npy(path, image);
        }));
    return {};
}

Result<> PictureOutput::wait_until(size_t left) {
    while (writing_.size() > left) {
        const Result<> written = writing_.front().get();
        writing_.pop_front();
        SCREE_TRY(written);
    }
    return {};
}

Result<> PictureOutput::finish() { return video_ ? video_->finish() : wait_until(0); }

}  // namespace scree::cli
