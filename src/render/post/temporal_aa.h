#pragma once

#include "render/post/picture_buffer.h"

namespace scree {

/// Antialiases a moving picture against the frames before it, and upscales it from smaller ones.
class Temporal {
public:
    /// A frame's samples fill at most this many pixels on a side. Any more would take too many frames.
    static constexpr int kMaxUpscale = 3;

    /// Gets ready to make a picture of `size`, outside a batch. The size may change from frame to frame, up
    /// to `capacity` without allocating.
    Result<> prepare(gpu::Context& context, PixelSize size, PixelSize capacity);
    /// Makes picture() from the last one and `fresh`, which was drawn with `frame`. That is on the GPU at
    /// `frame_address`.
    void blend(gpu::Commands& commands, const WorldRef& world, const FrameSetup& frame, Address frame_address,
               const PictureBuffer& fresh);
    [[nodiscard]] const PictureBuffer& picture() const { return history_; }

    /// The number of frames since forget().
    [[nodiscard]] uint32_t frames() const { return frames_; }
    /// Makes the next frame independent of the earlier ones.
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
