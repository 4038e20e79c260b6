// What a change took away that may have held something up. The search for support starts from these records.
#ifndef SCREE_VOXEL_CUT_ARGS_H
#define SCREE_VOXEL_CUT_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// The world's work list that counts the records of a step.
SCREE_CONSTANT uint kCutList = 3;
/// The records start this many bytes into their buffer, after their number.
SCREE_CONSTANT uint kCutRecordsOffset = 16;

/// Each mask is a BrickBits, as pairs of words.
struct CutRecord {
    ivec3 brick;
    uint padding;
    uint removed[16];  // NOLINT(modernize-avoid-c-arrays): cells that were solid, and no longer are.
    uint bearing[16];  // NOLINT(modernize-avoid-c-arrays): cells of powder or smooth terrain that are gone
                       // from under a solid.
};
SCREE_CHECK_SIZE(CutRecord, 144)

struct CutArgs {
    WorldRef world;
    Address cuts;
};

SCREE_SHARED_END

#endif
