#pragma once

#include "render/darkroom.h"
#include "render/lighting.h"
#include "render/path_tracer.h"
#include "render/temporal.h"

namespace scree {

/// All of a renderer that depends on the picture's size.
struct Canvas {
    int width = 0;  ///< Of the picture that is shown. `light` may be smaller.
    int height = 0;
    Visibility visibility;
    Shading shading;
    PictureBuffer light;
    Darkroom darkroom;
    gpu::Buffer enlarged;  ///< The bytes at full size, if `light` is smaller.
    // These are made by the first picture that needs them.
    Lighting lighting;
    PathTracer tracer;
    gpu::Buffer coverage;
    gpu::Buffer depths;  ///< For a game; empty until it asks.
    std::optional<Temporal> temporal;

    std::optional<View> shown;  ///< None before the first picture.
    bool transparent = false;

    [[nodiscard]] static Result<Canvas> create(gpu::Context& context, const RendererDesc& desc);

    [[nodiscard]] const gpu::Buffer& bytes() const { return enlarged ? enlarged : darkroom.bytes(); }
    void enlarge(gpu::Commands& commands) const;
    [[nodiscard]] Result<ByteImage> read_bytes(gpu::Context& context) const;
    [[nodiscard]] Result<FloatImage> read_floats(gpu::Context& context) const;
};

}  // namespace scree
