// The *grass map* is a square map of the turf near the camera, brought up to date with the cells for each
// picture. So blades follow every edit, and are not part of the world's state.
#ifndef SCREE_RENDER_GRASS_MAP_ARGS_H
#define SCREE_RENDER_GRASS_MAP_ARGS_H

#include "core/turf.h"
#include "voxel/layout.h"

SCREE_SHARED_BEGIN

// A texel is two words: the height of a cell's top, then the bit fields below.
SCREE_CONSTANT uint kTexelCodeBits = 127;  ///< The turf's code, or 0.
SCREE_CONSTANT uint kTexelColorShift = 8;  ///< Its color, as 15 bits of RGB.
/// Its tile is (4 << this field) voxels wide. A width of 4 has only surface grass.
SCREE_CONSTANT uint kTexelTileShift = 24;
SCREE_CONSTANT uint kTexelBent = 1U << 30;
SCREE_CONSTANT uint kTexelFlattened = 1U << 31;

/// The level of a column with no ground that blades could stand beside.
SCREE_CONSTANT int kNoTurf = -(1 << 30);
/// Tiles of 16 or 8 voxels spread outward from those of 32, by one 8-voxel tile in each round.
SCREE_CONSTANT uint kPlantingRounds = 6;

SCREE_CONSTANT uint kBladeVariations = 16;
SCREE_CONSTANT uint kBladeColumns = 1024;
/// In voxels, for the values of GrassHeight. A scene's own models may be up to 32.
SCREE_FUNCTION int blade_height(uint height) {
    return height == 0 ? 1 : height == 1 ? 6 : height == 2 ? 13 : 23;
}
/// Models are ordered by height, density and variation.
SCREE_FUNCTION uint blade_model(uint height, uint density, uint variation) {
    return (height * 3 + density) * kBladeVariations + variation;
}

/// The offset in `tips` of one level of the maximum mipmap of blade tips. `mip` 1, 2 and 3 cover squares of
/// 4, 16 and 64 cells.
SCREE_FUNCTION int first_tip(int edge, int mip) {
    return (mip > 1 ? edge * edge / 16 : 0) + (mip > 2 ? edge * edge / 256 : 0);
}

struct GrassMapRef {
    Address texels;
    Address tips;   ///< Tip heights, minus kNoTurf.
    Address tiles;  ///< A word for each 2 x 2 cells, for planting.
    Address models;
    Address prints;
    ivec3 origin;  ///< Heights are relative to its y. Its x and z are multiples of 64.
    int edge;
    uint tallest;  ///< In voxels, a byte for each height.
    float fade;    ///< The distance from the camera at which blades are gone.
    float wind;
    float seconds;
};

struct PackedPrint {
    vec3 center;  ///< From the grass map's origin.
    float radius;
    float age;  ///< As a fraction of the recovery time.
};

struct GrassMapArgs {
    WorldRef world;
    Address map;
    uint round;
    uint since;  ///< The version that the texels were found at, or 0 to find all anew.
};

SCREE_SHARED_END

#endif
