#pragma once

#include "render/shading.h"

namespace scree {

/// Turns the G-buffer into the light of the default and high presets.
class Lighting {
public:
    /// Starts to compile the largest kernels of a lit picture.
    static void compile_ahead(gpu::Context& context);

    /// Allocates what the preset needs, outside a batch, and notes where it is in `stage`.
    Result<> prepare(gpu::Context& context, const FrameSetup& frame, Preset preset, Stage& stage);

    /// Lights the sample that the G-buffer holds, and blends it into `picture`. `args` are for the rays of
    /// `stage`.
    void add_sample(gpu::Commands& commands, const LayerArgs& args, const Scenery& scenery,
                    const Sample& sample, const PictureBuffer& picture);
    /// Makes the next frame independent of the earlier ones.
    void forget() { frames_ = 0; }

private:
    /// Gives the texels of the filtered light.
    Address gather(gpu::Commands& commands, LayerArgs rays, ShadeArgs args, const Scenery& scenery,
                   const Sample& sample);

    gpu::Buffer memory_;
    gpu::Buffer past_frame_;
    std::array<uint64_t, 3> layout_{};  ///< What the memory was divided up for.
    std::array<Address, 3> texels_{};   ///< The last holds the frame before.
    gpu::Groups texel_tiles_;
    bool cleared_ = false;
    uint32_t frames_ = 0;
};

}  // namespace scree
