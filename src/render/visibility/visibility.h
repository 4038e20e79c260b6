#pragma once

#include <scree/view.h>

#include "gpu/context.h"
#include "render/post/picture_buffer.h"

namespace scree {

/// Traces primary visibility and sun shadows. Shading reads both through gbuffer.glsl.
class Visibility {
public:
    [[nodiscard]] static Result<Visibility> create(gpu::Context& context, int width, int height);
    /// Makes later frames show `rect` of a picture of the size `whole`. It must be no larger than the size
    /// that this was created with.
    void set_view(PixelSize whole, PixelRect rect) {
        whole_ = whole;
        rect_ = rect;
    }

    /// Builds the FrameSetup for a validated camera, with each ray at the center of its pixel.
    [[nodiscard]] FrameSetup frame_for(const Camera& camera, Vec3 sun) const;
    /// Makes it the shaders' FRAME.
    void upload(gpu::Commands& commands, const FrameSetup& frame) {
        frame_ = frame;
        upload_again(commands);
    }
    /// Another renderer may have uploaded its own since.
    void upload_again(gpu::Commands& commands) const { commands.write_uniforms<0>(frame_); }
    /// Fills the G-buffer for the uploaded frame and, if asked, the sunlight buffer.
    void trace_view(gpu::Commands& commands, const WorldRef& world, bool with_sun) const;

    [[nodiscard]] const gpu::Buffer& gbuffer() const { return gbuffer_; }
    [[nodiscard]] const gpu::Buffer& sunlight() const { return sunlight_; }
    [[nodiscard]] int width() const { return rect_.width; }
    [[nodiscard]] int height() const { return rect_.height; }
    /// One for each 8x8 pixels.
    [[nodiscard]] gpu::Groups tiles() const;

private:
    PixelSize whole_;
    PixelRect rect_{};
    FrameSetup frame_{};
    gpu::Buffer starts_;
    gpu::Buffer gbuffer_;
    gpu::Buffer sunlight_;
};

}  // namespace scree
