#ifndef SCREE_SDF_FUNCTION_SETUP_H
#define SCREE_SDF_FUNCTION_SETUP_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

/// A DistanceFunction, as its kernels read it.
struct FunctionSetup {
    ivec3 origin;
    float cell_size;
    float trusted_cells;  ///< The cells that a ray may safely advance for each unit of distance.
    float time;
    uint material;  ///< 0 lets the function choose the material.
    uint color;     ///< 0 lets the function choose the color.
    /// A bit for each material that a solid cell may have.
    uint known[8];  // NOLINT(modernize-avoid-c-arrays)
};
SCREE_CHECK_SIZE(FunctionSetup, 64)

/// Marks a brick whose samples differ. No cell of a function has a state, so none has this value.
SCREE_CONSTANT uint kUnevenBrick = 0xffffffffU;

/// Sample s stands for the `stride` cells, on each axis, from `corner + s * stride` on.
struct BakeArgs {
    Address function;
    Address
        entries;  ///< A word for each brick of this dispatch: the value of all its samples, or kUnevenBrick.
    Address cells;  ///< 512 words for each, which are written only if it is uneven.
    ivec3 corner;
    int stride;
    ivec3 low_brick;
    ivec3 bricks;  ///< On each axis. They are numbered with x fastest, then y.
    uint first;    ///< The number of this dispatch's first brick.
    uint padding;
};
SCREE_CHECK_SIZE(BakeArgs, 72)

SCREE_SHARED_END

#endif
