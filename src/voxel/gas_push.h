// A gas that a blast has *pushed* keeps a level direction in its state, and goes that way for a while.
#ifndef SCREE_VOXEL_GAS_PUSH_H
#define SCREE_VOXEL_GAS_PUSH_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kFirstPushState = 16;

/// `x` and `z` are -1, 0 or 1. The result is in place in a cell.
SCREE_FUNCTION uint push_state(int x, int z) { return (kFirstPushState + uint(x + 1 + 3 * (z + 1))) << 24; }
SCREE_FUNCTION bool is_push_state(uint cell) { return (cell >> 24) - kFirstPushState < 9; }
/// -1, 0 or 1. `axis` is 0 for x, and 2 for z.
SCREE_FUNCTION int push_along(uint cell, int axis) {
    const int code = int((cell >> 24) - kFirstPushState);
    return (axis == 0 ? code % 3 : code / 3) - 1;
}

SCREE_SHARED_END

#endif
