#ifndef SCREE_VOXEL_QUERY_ARGS_H
#define SCREE_VOXEL_QUERY_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// A MaterialSet.
struct MaterialBits {
    uint words[8];  // NOLINT(modernize-avoid-c-arrays)
};

/// A ray whose origin the host has advanced to the world's edge, so that floats are precise enough.
struct PackedRay {
    ivec3 cell;
    vec3 offset;
    vec3 direction;
    float limit;  ///< Below 0 if the ray misses the world.
};

struct PackedHit {
    ivec3 cell;
    ivec3 normal;
    float t;
    uint value;  ///< 0 for a miss.
};

struct CastArgs {
    WorldRef world;
    Address rays;  ///< `count` PackedRays, then room for as many PackedHits.
    uint count;
    uint first;  ///< The first ray of this dispatch.
    MaterialBits hits;
};
SCREE_CHECK_SIZE(CastArgs, 128)

/// For reading and counting.
struct BoxArgs {
    WorldRef world;
    Address result;
    ivec3 min;
    ivec3 max;
    uint first;  ///< The first cell to read, or brick to count, in this dispatch.
    uint padding;
};

/// The word offsets of a census. A *wide* number has 64 bits and takes two words, the low one first.
SCREE_CONSTANT uint kCensusCounts = 0;  ///< Wide, for each material but air.
SCREE_CONSTANT uint kCensusHash = 512;  ///< Wide.
SCREE_CONSTANT uint kCensusLow = 514;   ///< For each axis, the box's max less the lowest cell.
SCREE_CONSTANT uint kCensusHigh = 517;  ///< For each axis, the highest cell plus one, less the box's min.
SCREE_CONSTANT uint kCensusWords = 520;
SCREE_CONSTANT uint kCensusGroup = 64;

/// For a kernel that reads listed parts of the world.
struct BrickListArgs {
    WorldRef world;
    Address list;  ///< An ivec3 for each.
    Address result;
    Address smooth_tables;  ///< Or 0.
    uint count;
    uint padding;
};

SCREE_SHARED_END

#endif
