#pragma once

#include <scree/renderer.h>

#include <vector>

#include "render/lighting/shading.h"
#include "render/sections.h"

namespace scree {

/// Converts linear HDR light to sRGB bytes: exposure, bloom and tone mapping. For each picture, call
/// prepare(), gather() for every section, spread(), and then tonemap() for every section.
class PostProcess {
public:
    /// For a whole picture of `size`, outside a batch. Smaller sizes than the last allocate nothing.
    Result<> prepare(gpu::Context& context, PixelSize size);

    /// Runs bloom's bright pass on one section, whose pixels `light` holds.
    void gather(gpu::Commands& commands, const Picture& light, const Section& section,
                const Shot& shot) const;
    /// Blurs the bloom, and moves automatic exposure the fraction `adapts` of the way to this picture's
    /// metered value.
    void spread(gpu::Commands& commands, const Shot& shot, float adapts) const;
    /// Writes the section's `bytes`, as GpuImage describes them. `range` sets the shades of the depth view,
    /// and `coverage` is as in LightingConstants.
    void tonemap(gpu::Commands& commands, const Picture& light, const Section& section, const Shot& shot,
                 DistanceRange range, Address coverage, Address bytes) const;

private:
    gpu::Buffer bloom_;
    std::vector<Picture> bloom_levels_;  ///< In `bloom_`. Each is half as large as the one before.
    gpu::Buffer stops_;                  ///< The current automatic exposure.
};

}  // namespace scree
