// A *region* is a cube of 64³ cells, aligned to the origin. A *chunk* is a copy of one region's bricks in one
// channel.
#ifndef SCREE_PERSIST_CHUNK_ARGS_H
#define SCREE_PERSIST_CHUNK_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kRegionBricks = 512;

/// What the clipmap shows of one in 4 x 4 columns of a changed region.
struct RegionColumn {
    uint64_t solid;
    uint colors;  ///< Of the top of its lowest run of cells, and of its highest cell.
    int water;    ///< Above the region's floor.
};
SCREE_CONSTANT int kSummaryEdge = 16;

struct RegionSummary {
    ivec3 region;
    uint below;                                         ///< How many of the next summaries are under it.
    RegionColumn columns[kSummaryEdge * kSummaryEdge];  // NOLINT(modernize-avoid-c-arrays)
};

struct ReadEntriesArgs {
    WorldRef world;    ///< With the channel's table.
    Address versions;  ///< The channel's, for each region.
    Address seen;      ///< Likewise, the versions that have been copied before.
    Address entries;   ///< kRegionBricks for each workgroup.
    ivec3 first_region;
    uint padding;
};

struct ReadSlotsArgs {
    WorldRef world;
    Address slots;   ///< The number of each slot to copy.
    Address bricks;  ///< Where they go, in that order.
    uint count;
    uint padding;
};

SCREE_SHARED_END

#endif
