#pragma once

#include <scree/renderer.h>

#include "render/geometry/scene_geometry.h"
#include "render/post/picture_buffer.h"

namespace scree {

/// The nearest and farthest distances from a camera to a box.
struct DistanceRange {
    double nearest = 0;
    double farthest = 0;
};
DistanceRange distances_to(const Box& box, const Camera& camera);
/// The range of distances that matters in a picture. Distance functions are unbounded, so their range follows
/// from the camera's target.
DistanceRange distances_shown(const Box& world, const Shot& shot);

/// Makes them the shaders' LIGHTING.
void upload_lighting(gpu::Commands& commands, const LightingConstants& constants);
/// Builds the constants, except for lamps and rays. `horizon` is as in Layer::horizon.
LightingConstants lighting_constants_for(const World& world, const Shot& shot, double horizon);

/// The settings of one sample pass, which casts one primary ray for each pixel.
struct Sample {
    FrameSetup frame;
    LightingConstants constants;
    View view = View::kLit;
    uint32_t number = 0;   ///< Index among the samples that will be averaged.
    uint32_t count = 0;    ///< How many will be averaged. 0 in a moving picture.
    float weight = 1;      ///< Blend weight against what the picture already holds.
    bool skylight = true;  ///< Whether to cast the rays of wide ambient occlusion.
};

ShadeArgs shade_args(const LayerArgs& setting, const Sample& sample, const PictureBuffer& picture);

/// Lights the G-buffer for the low preset.
class Shading {
public:
    /// Starts to compile its kernels.
    static void compile_ahead(gpu::Context& context);
    /// For frames up to the size `capacity`.
    [[nodiscard]] static Result<Shading> create(gpu::Context& context, PixelSize capacity);

    /// Allocates the shadow rays for layers and lamps, and writes their address to `constants`. Call it
    /// outside a batch.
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
