#pragma once

#include <scree/renderer.h>

#include <vector>

#include "render/lighting/shading.h"
#include "render/sections.h"

namespace scree {

/// Turns light into sRGB bytes: exposure, bloom and tone mapping. For each picture, call prepare, then gather
/// for every section, spread, and tonemap for every section.
class PostProcess {
public:
    /// For a whole picture of `size`, outside a batch. Smaller sizes than the last allocate nothing.
    Result<> prepare(gpu::Context& context, PixelSize size);

    /// Takes in what is bright in one section, whose pixels `light` holds.
    void gather(gpu::Commands& commands, const Picture& light, const Section& section,
                const Shot& shot) const;
    /// Blurs the bloom. Automatic exposure goes the share `adapts` of the way to what suits this picture.
    void spread(gpu::Commands& commands, const Shot& shot, float adapts) const;
    /// Writes the section's `bytes`, as GpuImage describes them. `range` sets the shades of the depth view,
    /// and `coverage` is as in LightingConstants.
    void tonemap(gpu::Commands& commands, const Picture& light, const Section& section, const Shot& shot,
                 DistanceRange range, Address coverage, Address bytes) const;

private:
    gpu::Buffer bloom_;
    std::vector<Picture> bloom_levels_;  ///< In `bloom_`. Each is half as large as the one before.
    gpu::Buffer stops_;                  ///< Of automatic exposure.
};

}  // namespace scree
