#pragma once

#include "render/shading.h"

namespace scree {

/// The paths of a band of a picture's rows; see path_trace.comp.
class PathTracer {
public:
    /// The most rows that a band should have.
    [[nodiscard]] static int rows_at_once(const gpu::Context& context, int width, int height);

    /// Makes room for bands of `rows`, outside a batch, and notes it in `stage`.
    Result<> prepare(gpu::Context& context, int width, int rows, Stage& stage);
    /// Forgets all paths.
    void restart(gpu::Commands& commands) const { commands.fill(memory_, 0); }
    void step(gpu::Commands& commands, LayerArgs args, const Scenery& scenery, const Sample& sample,
              const PictureBuffer& picture, int steps) const;
    /// The most samples that any pixel lacked, once that step has finished.
    [[nodiscard]] uint32_t samples_left() const { return *left_.host<uint32_t>(); }

private:
    gpu::Buffer memory_;
    gpu::Buffer left_;
    gpu::Groups tiles_;
};

}  // namespace scree
