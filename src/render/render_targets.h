#pragma once

#include "render/lighting/lighting.h"
#include "render/path_tracer/path_tracer.h"
#include "render/sections.h"

namespace scree {

/// The ways to light a frame, which differ in the memory that they take.
enum class LightPath : uint8_t { kLow, kDefault, kHigh, kTraced };

/// The buffers that a frame's rays and shading work in. They hold frames of any size up to `capacity`, so
/// that the resolution can change without allocating, and without losing the light of earlier frames.
struct RenderTargets {
    PixelSize capacity;
    Visibility visibility;
    Shading shading;
    PictureBuffer light;
    // These are made by the first picture that needs them.
    Lighting lighting;
    PathTracer tracer;
    gpu::Buffer coverage;

    /// The most bytes per pixel that the targets take, with every feature that a shot may add.
    [[nodiscard]] static uint64_t bytes_per_pixel(LightPath path);
    /// The largest frame whose buffers the device can allocate, if it has the memory.
    [[nodiscard]] static uint64_t max_pixels(const gpu::Context& context);
    /// The bytes that are allocated now.
    [[nodiscard]] uint64_t bytes() const;

    /// Gets ready for `section` of a picture of the size `whole`. If the buffers are too small for it, or
    /// have more than `pixel_limit`, they are replaced by ones of the size `wanted`.
    Result<> fit(gpu::Context& context, PixelSize whole, const Section& section, PixelSize wanted,
                 uint64_t pixel_limit);
};

}  // namespace scree
