#pragma once

#include <scree/material.h>
#include <scree/smooth_material.h>

#include <vector>

namespace scree {

/// The texels of a TextureRef.
struct Mipmaps {
    std::vector<uint32_t> texels;
    int edge = 0;
    float aspect = 1;
};

/// From the material's texture, or else its pattern in the color of `own`.
[[nodiscard]] Mipmaps mipmaps_of(const SmoothMaterial& material, const Material& own);

}  // namespace scree
