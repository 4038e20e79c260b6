#include <scree/video.h>

#include <utility>

#include "formats/image/image_check.h"
#include "platform/about.h"
#include "platform/subprocess.h"

namespace scree {
namespace {

/// Frames go in as PPM pictures, which carry their size. The output is a temporary file, so
/// ffmpeg never sees the user's name for it, which it might take for an option or a URL.
std::vector<std::string> ffmpeg_arguments(const VideoDesc& desc) {
    const std::vector<std::pair<std::string, std::string>> options{
        {"-loglevel", "error"},
        {"-f", "ppm_pipe"},
        {"-framerate", fmt::format("{:.6f}", desc.fps)},
        {"-i", "pipe:0"},
        // The frames carry the color tags: ffmpeg 7 lets them override -color_primaries and -color_trc.
        {"-vf",
         "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,"
         "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"},
        {"-pix_fmt", desc.full_color ? "yuv444p" : "yuv420p"},
        {"-c:v", "libx264"},
        {"-crf", "17"},
        {"-movflags", "+faststart"},
        {"-f", "mp4"},
    };
    // Without -xerror, ffmpeg 5 reports success when the disk fills up at the end of the file.
    std::vector<std::string> arguments{"ffmpeg", "-xerror", "-y"};
    for (const auto& [name, value] : options) arguments.insert(arguments.end(), {name, value});
    return arguments;
}

}  // namespace

struct VideoWriter::Impl {
    Impl(std::filesystem::path new_path, io::OutputFile new_file, bool new_full_color)
        : path(std::move(new_path)), file(std::move(new_file)), full_color(new_full_color) {}

    std::filesystem::path path;
    io::OutputFile file;
    bool full_color;
    io::Subprocess ffmpeg;
    std::string header;  ///< Of each frame. Empty before the first.
};

VideoWriter::VideoWriter(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
VideoWriter::VideoWriter(VideoWriter&&) noexcept = default;
VideoWriter& VideoWriter::operator=(VideoWriter&&) noexcept = default;
VideoWriter::~VideoWriter() = default;

Result<VideoWriter> VideoWriter::create(const std::filesystem::path& path, const VideoDesc& desc) {
    return io::about(path, [&]() -> Result<VideoWriter> {
        const bool usable = desc.fps >= 0.01 && desc.fps <= 1000;
        if (!usable) return fail("a video has from 0.01 to 1000 frames a second, not {}", desc.fps);
        SCREE_ASSIGN(io::OutputFile file, io::OutputFile::create(path));
        auto impl = std::make_unique<Impl>(path, std::move(file), desc.full_color);
        SCREE_TRY(impl->ffmpeg.start(ffmpeg_arguments(desc), impl->file));
        return VideoWriter(std::move(impl));
    });
}

Result<> VideoWriter::append(const ByteImage& frame) {
    return io::about(impl_->path, [&]() -> Result<> {
        SCREE_TRY(io::check_image(frame));
        if (frame.channels != 3) return fail("a video's frames need 3 channels, not {}", frame.channels);
        if (!impl_->full_color && (frame.width % 2 != 0 || frame.height % 2 != 0)) {
            return fail("frames of {} x {} have an odd side, so they need full_color", frame.width,
                        frame.height);
        }
        const std::string header = fmt::format("P6\n{} {}\n255\n", frame.width, frame.height);
        if (impl_->header.empty()) impl_->header = header;
        if (header != impl_->header) return fail("all frames of a video need one size");
        SCREE_TRY(impl_->ffmpeg.write(std::as_bytes(std::span(header))));
        return impl_->ffmpeg.write(std::as_bytes(std::span(frame.values)));
    });
}

Result<> VideoWriter::finish() {
    return io::about(impl_->path, [&]() -> Result<> {
        if (impl_->header.empty()) return fail("a video needs at least one frame");
        SCREE_TRY(impl_->ffmpeg.finish());
        return impl_->file.commit();
    });
}

}  // namespace scree
