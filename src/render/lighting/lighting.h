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

    /// Casts the rays that light the sample in the G-buffer. `args` are for the rays of `constants`.
    void trace(gpu::Commands& commands, const LayerArgs& args, const SceneGeometry& geometry,
               const Sample& sample, const PictureBuffer& picture);
    /// Denoises what those found, and blends the sample into `picture`. It does not read the world.
    void compose(gpu::Commands& commands, ShadeArgs args, const Sample& sample, const PictureBuffer& picture);
    /// Discards the temporal history. Call it with Temporal::forget, whose last camera this history uses.
    void forget() { frames_ = 0; }
    [[nodiscard]] uint64_t bytes() const {
        return std::accumulate(layout_.begin(), layout_.end(), uint64_t{0});
    }

private:
    /// Traces indirect light into the first texels. The pixels' `shadows` are cast beside its bounces.
    void gather(gpu::Commands& commands, LayerArgs shadows, ShadeArgs args, const SceneGeometry& geometry,
                const Sample& sample) const;
    /// Returns the address of the filtered texels.
    Address denoise(gpu::Commands& commands, ShadeArgs args, const Sample& sample);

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
    std::array<uint64_t, kArrays> layout_{};
    std::array<Address, 3> texels_{};  ///< The last one holds the previous frame.
    gpu::Groups texel_tiles_;
    bool cleared_ = false;
    uint32_t frames_ = 0;
};

}  // namespace scree
