#pragma once

#include "render/post/picture_buffer.h"

namespace scree {

/// Makes `setup` the shaders' TEMPORAL.
void upload_history(gpu::Commands& commands, const TemporalSetup& setup);

/// Antialiases a moving picture against the frames before it, and upscales it from smaller ones.
class Temporal {
public:
    /// The maximum upscaling factor on each axis. A larger one would take too many frames to converge.
    static constexpr int kMaxUpscale = 3;

    /// Gets ready to make a picture of `size`, outside a batch. The size may change from frame to frame, up
    /// to `capacity` without allocating.
    Result<> prepare(gpu::Context& context, PixelSize size, PixelSize capacity);
    /// For the frame that is about to be drawn into `fresh`.
    [[nodiscard]] TemporalSetup setup_for(const FrameSetup& frame, const PictureBuffer& fresh) const;
    /// Blends that frame into the history, giving picture(). Its setup must have been uploaded.
    void blend(gpu::Commands& commands, const WorldRef& world, const FrameSetup& frame);
    [[nodiscard]] const PictureBuffer& picture() const { return history_; }

    /// The number of frames since forget().
    [[nodiscard]] uint32_t frames() const { return frames_; }
    /// Discards the history.
    void forget() { frames_ = 0; }
    [[nodiscard]] uint64_t bytes() const { return history_.buffer.bytes() + next_.buffer.bytes(); }

private:
    PictureBuffer history_;
    PictureBuffer next_;
    FrameSetup past_{};
    uint32_t frames_ = 0;
};

}  // namespace scree
