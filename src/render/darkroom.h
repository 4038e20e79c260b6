#pragma once

#include <scree/renderer.h>

#include <vector>

#include "render/shading.h"

namespace scree {

/// Turns light into sRGB bytes: exposure, bloom and tone mapping.
class Darkroom {
public:
    [[nodiscard]] static Result<Darkroom> create(gpu::Context& context, int width, int height);

    /// `range` sets the shades of the depth view. `coverage` is as in Stage. Automatic exposure goes the
    /// share `adapts` of the way to what suits this picture.
    void develop(gpu::Commands& commands, const PictureBuffer& light, const Shot& shot, DistanceRange range,
                 Address coverage, float adapts) const;

    /// As GpuImage describes them.
    [[nodiscard]] const gpu::Buffer& bytes() const { return bytes_; }

private:
    void bloom(gpu::Commands& commands, const PictureBuffer& light, float gain) const;

    std::vector<PictureBuffer> bloom_levels_;  ///< Each half as large as the one before.
    gpu::Buffer bytes_;
    gpu::Buffer stops_;  ///< Of automatic exposure.
};

}  // namespace scree
