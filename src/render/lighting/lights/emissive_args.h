// The list of glowing cells that rays can reach, in an order that follows from the cells alone.
#ifndef SCREE_RENDER_EMISSIVE_ARGS_H
#define SCREE_RENDER_EMISSIVE_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// With more, rays that bounce find them well enough, and none is listed.
SCREE_CONSTANT uint kMaxGlows = 1U << 17;
SCREE_CONSTANT uint kGlowGroup = 256;

struct EmissiveArgs {
    WorldRef world;
    Address chunks;  ///< Four words for each: its stamp when it was counted, its count, and its place in the
                     ///< list.
    Address list;  ///< Four words for the count, and then four for each cell: its coordinates and its value.
    Address versions;
    uint count;  ///< Of chunks.
    uint step;   ///< 0 counts all chunks, 1 those that changed, and 2 lists.
};

SCREE_SHARED_END

#endif
