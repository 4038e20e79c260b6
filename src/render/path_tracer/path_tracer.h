#pragma once

#include "render/lighting/shading.h"

namespace scree {

/// A path for each pixel of a frame; see path_trace.comp.
class PathTracer {
public:
    /// Allocates the buffers for a frame of `size`, and writes their addresses to `constants`. Call it
    /// outside a batch.
    Result<> prepare(gpu::Context& context, PixelSize size, LightingConstants& constants);
    /// Forgets all paths.
    void restart(gpu::Commands& commands) const { commands.fill(memory_, 0); }
    void step(gpu::Commands& commands, LayerArgs args, const SceneGeometry& geometry, const Sample& sample,
              const PictureBuffer& picture, int steps) const;
    /// The most samples that any pixel lacked, once that step has finished.
    [[nodiscard]] uint32_t samples_left() const { return *left_.host<uint32_t>(); }
    [[nodiscard]] uint64_t bytes() const { return memory_.bytes(); }

private:
    gpu::Buffer memory_;
    gpu::Buffer left_;
};

}  // namespace scree
