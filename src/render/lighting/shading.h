#pragma once

#include <scree/renderer.h>

#include "render/geometry/scene_geometry.h"
#include "render/post/picture_buffer.h"

namespace scree {

/// The distances from a camera between which all of a box lies.
struct DistanceRange {
    double nearest = 0;
    double farthest = 0;
};
DistanceRange distances_to(const Box& box, const Camera& camera);
/// Those that matter in a picture. Distance functions have no end, so they go by what the camera looks at.
DistanceRange distances_shown(const Box& world, const Shot& shot);

/// Without its lamps and rays. `horizon` is as Layer::horizon.
LightingConstants lighting_constants_for(const World& world, const Shot& shot, double horizon);

/// One ray for each pixel.
struct Sample {
    FrameSetup frame;
    LightingConstants constants;
    View view = View::kLit;
    uint32_t number = 0;   ///< Among the samples that will be averaged.
    uint32_t count = 0;    ///< Of those. 0 in a moving picture.
    float weight = 1;      ///< Against what the picture holds already.
    bool skylight = true;  ///< Whether to cast the rays of wide ambient occlusion.
};

ShadeArgs shade_args(const LayerArgs& setting, const Sample& sample, const PictureBuffer& picture);

/// Turns the G-buffer into the light of the low preset.
class Shading {
public:
    /// Starts to compile its kernels.
    static void compile_ahead(gpu::Context& context);
    /// For frames up to the size `capacity`.
    [[nodiscard]] static Result<Shading> create(gpu::Context& context, PixelSize capacity);

    /// Makes room for the shadow rays of layers and lamps, outside a batch, and notes it in `constants`.
    Result<> prepare_rays(gpu::Context& context, LightingConstants& constants);
    void drop_rays() { rays_ = {}; }
    [[nodiscard]] uint64_t bytes() const { return skylight_.bytes() + rays_.bytes(); }

    /// Shades the sample that the G-buffer holds, and blends it into `picture`.
    void add_sample(gpu::Commands& commands, const LayerArgs& setting, const SceneGeometry& geometry,
                    const Sample& sample, const PictureBuffer& picture) const;

private:
    PixelSize capacity_;
    gpu::Buffer skylight_;
    gpu::Buffer rays_;
};

}  // namespace scree
