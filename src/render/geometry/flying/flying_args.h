// The acceleration structure over a world's flying cells, which is built anew for each picture. One buffer
// holds a FlyingIndex, then the occupancy bitmaps, then the hash table.
#ifndef SCREE_RENDER_FLYING_ARGS_H
#define SCREE_RENDER_FLYING_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// A bit of level n stands for a cube of 4^n cells on a side.
SCREE_CONSTANT int kFlyingLevels = 4;
/// The bits along each side of a bitmap. It wraps, so a set bit means only that a flyer may be there.
SCREE_CONSTANT int kFlyingBitmapEdge = 128;
SCREE_CONSTANT uint kFlyingBitmapWords = kFlyingBitmapEdge * kFlyingBitmapEdge * kFlyingBitmapEdge / 32;

/// A drop that falls fast is a *streak*, which is entered in this many cells, from its own upward.
SCREE_CONSTANT uint kStreakCells = 4;

/// A bounding box, in a form that starts at 0 and only grows: its high corner is `above_min` from the world's
/// low corner, and its low corner is `below_max` from the world's high corner.
struct FlyingBox {
    ivec3 above_min;
    ivec3 below_max;
};

struct FlyingIndex {
    FlyingBox all_flyers;
    FlyingBox cubes;  ///< Without the drops, which only the eye sees.
    /// The table's size, less 1. It is probed linearly, and is never full. An entry is two words: any
    /// flyer in its cell, and the largest value among those flyers; see flying_index.glsl.
    uint table_mask;
    uvec3 padding;
};
SCREE_CHECK_SIZE(FlyingIndex, 64)

SCREE_CONSTANT uint kFlyingBitmapsOffset = 64;
SCREE_CONSTANT uint kFlyingTableOffset = kFlyingBitmapsOffset + kFlyingLevels * kFlyingBitmapWords * 4;

SCREE_SHARED_END

#endif
