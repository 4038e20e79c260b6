#pragma once

#include "render/post/picture_buffer.h"

namespace scree {

/// Antialiases a moving picture against the frames before it, and upscales it from smaller ones.
class Temporal {
public:
    /// The maximum upscaling factor on each axis. A larger one would take too many frames to converge.
    static constexpr int kMaxUpscale = 3;

    /// Gets ready to make a picture of `size`, outside a batch. The size may change from frame to frame, up
    /// to `capacity` without allocating.
    Result<> prepare(gpu::Context& context, PixelSize size, PixelSize capacity);
    /// Blends `fresh` into the history, giving picture(). `frame` is the setup that `fresh` was drawn with.
    void blend(gpu::Commands& commands, const WorldRef& world, const FrameSetup& frame,
               const PictureBuffer& fresh);
    [[nodiscard]] const PictureBuffer& picture() const { return history_; }

    /// The number of frames since forget().
    [[nodiscard]] uint32_t frames() const { return frames_; }
    /// Discards the history.
    void forget() { frames_ = 0; }
    [[nodiscard]] uint64_t bytes() const { return history_.buffer.bytes() + next_.buffer.bytes(); }

private:
    PictureBuffer history_;
    PictureBuffer next_;
    gpu::Buffer setup_;
    FrameSetup past_{};
    uint32_t frames_ = 0;
};

}  // namespace scree
