// Module: formats
#pragma once

#include <scree/image.h>
#include <scree/result.h>

#include <filesystem>
#include <memory>

namespace scree {

struct VideoDesc {
    double fps = 30;
    /// Most players need color at half the resolution, and that needs pictures with even sides.
    bool full_color = false;
};

/// Writes H.264 in an .mp4 file, through the program `ffmpeg` on the PATH. Nothing appears at the path until
/// finish() succeeds. Each error starts with the path.
class VideoWriter {
public:
    /// Starts ffmpeg, so a missing one is reported here.
    [[nodiscard]] static Result<VideoWriter> create(const std::filesystem::path& path,
                                                    const VideoDesc& desc = {});

    VideoWriter(VideoWriter&&) noexcept;
    VideoWriter& operator=(VideoWriter&&) noexcept;
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    ~VideoWriter();

    /// Adds an RGB frame, of the same size as the others. Waits while ffmpeg is behind.
    Result<> append(const ByteImage& frame);
    /// Waits for ffmpeg, and puts the file in place.
    Result<> finish();

private:
    struct Impl;
    explicit VideoWriter(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
