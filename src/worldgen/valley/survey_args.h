// The valley is made in a cascade, all in integers: continents and climate (relief.glsl), a Voronoi network
// that carries rivers and biomes (network.comp), columns (survey.comp) and cells (valley.comp).
#ifndef SCREE_WORLDGEN_SURVEY_ARGS_H
#define SCREE_WORLDGEN_SURVEY_ARGS_H

#include "core/hash.h"
#include "core/turf.h"

SCREE_SHARED_BEGIN

/// The network has one node in each square of 1 << kNodeShift cells. Its table wraps.
SCREE_CONSTANT int kNodeShift = 10;
SCREE_CONSTANT int kNodeTableEdge = 128;
/// A column depends on nodes up to this many squares away.
SCREE_CONSTANT int kNodeMargin = 11;
/// The most columns on a side that one call of ValleyGenerator::record generates.
SCREE_CONSTANT int kSurveyEdge = 512;
SCREE_CONSTANT int kNoWater = -32768;
SCREE_CONSTANT uint kKindsInRule = 64;

/// Levels are those of surfaces, so the top cell is one lower. Values are cells.
struct Column {
    int ground;
    int water;
    int shelf_low;  ///< Rock above the ground: an overhang or a boulder. Both are 0 for none.
    int shelf_high;
    uint top;
    uint soil;
    uint rock;
    uint facts;  ///< Four bits each of Biome, Moisture, Drainage, SoilKind and settlement, then a turf code.
    uint wood[4];    // NOLINT(modernize-avoid-c-arrays): a bit for each cell from `ground` up.
    uint leaves[4];  // NOLINT(modernize-avoid-c-arrays)
    uint wood_value;
    uint leaf_value;
    int cave_width;    ///< In the low half. The high one is the thickness of the roof over caves.
    int strata_depth;  ///< Deeper rock is plain stone.
};
SCREE_CHECK_SIZE(Column, 80)

struct SurveyArgs {
    Address nodes;
    Address rules;    ///< kKindsInRule turf codes, a byte each, for each biome, moisture and drainage.
    Address columns;  ///< In rows of kSurveyEdge.
    ivec3 first;      ///< Of columns or nodes. The y of this and the next is unused.
    ivec3 counts;
    int step;
    uint seed;
    uint shape;
    uint round;  ///< Of network.comp. For survey.comp, whether sills are wanted.
};

struct ValleySource {
    Address columns;
    int first_x;
    int first_z;
    uint seed;
    uint padding;
};

/// How much brighter than its rock the stratum at a level is, in steps of a direct color.
SCREE_FUNCTION int stratum_at(int level) {
    return int(mix32(uint(level + (level >> 3 & 3)) >> 2) % 5U + (mix32(uint(level) >> 4) & 2U)) - 3;
}

SCREE_SHARED_END

#endif
