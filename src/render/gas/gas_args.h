// Gases are drawn as participating media, from a filtered copy of their cells. A *texel* is 2x2x2 cells. Each
// brick near a gas has a *tile* of 5x5x5 texels, which overlaps the next by one, so that a trilinear sample
// needs only one tile. Tiles are made anew for each picture.
#ifndef SCREE_RENDER_GAS_ARGS_H
#define SCREE_RENDER_GAS_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kGasListGroup = 64;
SCREE_CONSTANT uint kGasTileGroup = 128;
SCREE_CONSTANT uint kTileTexels = 125;
// A tile's bytes: its densities, 8 for each texel, with its brick and whether it is *thick* in the last 16;
// its colors, 16 for each; and then the 4x4x4 texels of its own brick before the filter, 32 for each.
SCREE_CONSTANT uint kTileBrickOffset = 1008;
SCREE_CONSTANT uint kTileColorsOffset = 1024;
SCREE_CONSTANT uint kTileRawOffset = 3072;
SCREE_CONSTANT uint kGasTileBytes = 5120;
/// For each chunk: two masks of its bricks, with bit x + 4z + 16y, and the number of its first tile. The
/// first has those with a tile, and the second those whose tile is not empty.
SCREE_CONSTANT uint kGasChunkBytes = 32;

/// A Puff, as it is in this picture.
struct PackedPuff {
    vec3 center;  ///< From GasGrid::first_cell.
    float radius;
    vec3 albedo;
    float extinction;  ///< At its center, for each cell of distance.
};
SCREE_CHECK_SIZE(PackedPuff, 32)

struct GasGrid {
    uvec3 groups;        ///< An indirect dispatch, with a workgroup for each tile.
    uint wanted;         ///< The tiles that it needs. Only `capacity` of them are made.
    Address gas_bricks;  ///< A mask for each chunk; see EmissiveArgs.
    Address chunks;
    Address tiles;
    Address puffs;
    /// Two words for each pixel: the light that gases add to it, as in rgb.glsl, and their transmittance.
    Address pixels;
    ivec3 first_cell;  ///< Of the first chunk. Other positions count from here.
    ivec3 chunk_counts;
    ivec3 low;  ///< The box of the bricks whose tiles are not empty.
    ivec3 high;
    uint capacity;
    uint puff_count;
};
SCREE_CHECK_SIZE(GasGrid, 112)

SCREE_SHARED_END

#endif
