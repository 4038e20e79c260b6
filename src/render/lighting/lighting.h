#pragma once

#include <numeric>

#include "render/lighting/shading.h"

namespace scree {

/// Lights the G-buffer for the default and high presets.
class Lighting {
public:
    /// Starts to compile the largest kernels of a lit picture.
    static void compile_ahead(gpu::Context& context);

    /// Allocates what the preset needs for frames up to the size `capacity`, and writes the addresses to
    /// `constants`. Call it outside a batch.
    Result<> prepare(gpu::Context& context, const FrameSetup& frame, PixelSize capacity, Preset preset,
                     LightingConstants& constants);

    /// Lights the sample that the G-buffer holds, and blends it into `picture`. `args` are for the rays of
    /// `constants`.
    void add_sample(gpu::Commands& commands, const LayerArgs& args, const SceneGeometry& geometry,
                    const Sample& sample, const PictureBuffer& picture);
    /// Discards the temporal history.
    void forget() { frames_ = 0; }
    [[nodiscard]] uint64_t bytes() const {
        return std::accumulate(layout_.begin(), layout_.end(), uint64_t{0});
    }

private:
    /// Traces and denoises indirect light, and returns the address of the filtered texels. The pixels'
    /// `shadows` are cast beside its bounces.
    Address gather(gpu::Commands& commands, LayerArgs shadows, ShadeArgs args, const SceneGeometry& geometry,
                   const Sample& sample);

    /// Separate buffers, since a device limits the size of each. `layout_` has their sizes in bytes.
    enum Array : uint8_t {
        kRays,
        kRecords,
        kInscatters,
        kPathRays,
        kPaths,
        kRayList,
        kTexels,  ///< The first of three.
    };
    static constexpr size_t kArrays = kTexels + 3;
    std::array<gpu::Buffer, kArrays> arrays_;
    gpu::Buffer past_frame_;
    std::array<uint64_t, kArrays> layout_{};
    std::array<Address, 3> texels_{};  ///< The last one holds the previous frame.
    gpu::Groups texel_tiles_;
    bool cleared_ = false;
    uint32_t frames_ = 0;
};

}  // namespace scree
