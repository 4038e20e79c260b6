#ifndef SCREE_WORLDGEN_NOISE_ARGS_H
#define SCREE_WORLDGEN_NOISE_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

/// Levels and lengths below have this many bits of fraction.
SCREE_CONSTANT int kLevelBits = 8;

struct NoiseSource {
    int64_t height;
    int64_t amplitude;
    int64_t island_radius;  ///< 0 for no island.
    uint frequency;         ///< Of the first octave: waves in 2^32 cells.
    uint seed;
    int octaves;
    int cave_width;  ///< In units of kNoiseOne. 0 for no caves.
    int island_x;
    int island_z;
    int shore;
    int lowest;        ///< No column's ground is below this level.
    uint tree_chance;  ///< For each plot, in 256ths.
    int pine_level;    ///< Trees on ground above this are pines.
};
SCREE_CHECK_SIZE(NoiseSource, 64)

struct NoiseFieldSource {
    NoiseSource noise;
    ivec3 origin;  ///< The field's.
    uint padding;
};

/// No tree reaches this far above the ground at its foot, or farther than kTreeRoot below.
SCREE_CONSTANT int kTreeHeight = 25;
SCREE_CONSTANT int kTreeRoot = 3;

/// The value 1 of gradient noise.
SCREE_CONSTANT int kNoiseOne = 1 << 14;

SCREE_SHARED_END

#endif
