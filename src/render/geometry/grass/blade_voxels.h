// Which voxels grow on a texel of the grass map, and their colors. Pictures and exports both use it.
#ifndef SCREE_RENDER_BLADE_VOXELS_H
#define SCREE_RENDER_BLADE_VOXELS_H

#include "core/hash.h"
#include "render/geometry/grass/grass_map_args.h"

SCREE_SHARED_BEGIN

/// The random number of the tile that a cell is in. `texel` is a texel's second word, here and below.
SCREE_FUNCTION uint tile_random(uint texel, int x, int z) {
    const int tile = int(texel >> kTexelTileShift & 3);
    const int shift = (texel & kTexelCodeBits) < kReedCode ? tile : 0;
    return hash_cell(make_ivec3(x >> shift, z >> shift, tile), 11);
}

/// A value of GrassHeight. The smallest tiles have only surface grass.
SCREE_FUNCTION uint planted_height(uint texel) {
    return (texel >> kTexelTileShift & 3) == 0 ? 0 : turf_height(texel & kTexelCodeBits);
}

/// Each density is mixed half and half with the next.
SCREE_FUNCTION uint planted_model(uint texel, uint random) {
    const uint density = turf_density(texel & kTexelCodeBits) + (random >> 4 & 1);
    return blade_model(planted_height(texel), density < 2 ? density : 2, random & 15);
}

/// A bit for each voxel of a column. A flower is a stem with a cross of petals, and reeds are a few long
/// stalks.
SCREE_FUNCTION uint plant_column(uint code, int x, int z, uint random) {
    if (code == kReedCode) {
        const uint roll = hash_cell(make_ivec3(x, z, 0), 7);
        return (roll & 7) == 0 ? ~0U >> (roll >> 8 & 15) : 0;
    }
    const int off_x = (x & 3) - 1 - int(random & 1);
    const int off_z = (z & 3) - 1 - int(random >> 1 & 1);
    const int away = off_x * off_x + off_z * off_z;
    const uint height = 9 + (random >> 8 & 255) % 7;
    if (away == 0) return (2U << height) - 1;
    return away == 1 ? 3U << (height - 1) : 0;
}

/// Colors are 0xRRGGBB.
SCREE_FUNCTION uint petal_color(uint kind) {
    if (kind < 2) return kind == 0 ? 0xf8f8f8U : 0xf8d030U;
    if (kind < 4) return kind == 2 ? 0xe03830U : 0x6078e0U;
    return kind == 4 ? 0xb070d0U : 0xf8a0c0U;
}

/// Each channel of the texel's color times a byte of `percents`, plus one of `offsets`.
SCREE_FUNCTION uint blade_shade(uint texel, uint percents, uint offsets) {
    uint rgb = 0;
    for (uint i = 0; i < 3; ++i) {
        const uint own = (texel >> (kTexelColorShift + 5 * i) & 31) * 255;
        const uint channel = own * (percents >> 8 * i & 255) / 3100 + (offsets >> 8 * i & 255);
        rgb |= (channel < 255 ? channel : 255) << 8 * i;
    }
    return rgb;
}

/// A blade has three shades: dark at the root, and light at some tips. `voxel.y` is a bit of `column`, whose
/// highest is `top`.
SCREE_FUNCTION uint blade_color(uint texel, uint column, int top, ivec3 voxel) {
    const uint code = texel & kTexelCodeBits;
    const int below = top - voxel.y;
    if (code == kReedCode) return below < 6 && below > 1 && top > 24 ? 0x664526U : 0x6b8c42U;
    if (code > kReedCode && below < 2)
        return (column & 1) != 0 ? 0xf0c830U : petal_color(code - kFirstFlowerCode);
    const uint random = hash_cell(make_ivec3(voxel.x, voxel.z, 0), 5);
    if (top > 1 && voxel.y * 3 < top + int(random >> 8 & 3) - 1)
        return blade_shade(texel, 76 << 16 | 84 << 8 | 80, 0);
    const bool is_tip = below * 6 <= top && (random & 1) != 0;
    return blade_shade(texel, (is_tip ? 112 : 104) * 0x010101U, is_tip ? 0x120f08U : 0);
}

SCREE_SHARED_END

#endif
