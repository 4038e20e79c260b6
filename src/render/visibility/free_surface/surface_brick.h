// What the free surface needs of one brick that has a flow field. It is gathered once for each picture, since
// every ray near the liquid would otherwise look it up again.
#ifndef SCREE_RENDER_SURFACE_BRICK_H
#define SCREE_RENDER_SURFACE_BRICK_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT int kSurfaceRows = 10 * 10;
SCREE_CONSTANT int kSurfaceTops = 4 * 4 * 2;
SCREE_CONSTANT uint kSurfaceGroup = 128;

struct SurfaceBrick {
    ivec3 brick;
    /// The rows along x of the brick and of one cell around it, at z + 10y. Bits from 0 are set for filled
    /// cells, and from 16 for liquid.
    uint rows[kSurfaceRows];  // NOLINT(modernize-avoid-c-arrays)
    /// For its two layers of blocks, and one block more on each side, at x + 4z + 16y: the top of the liquid
    /// near that block, from its bottom, and a weight, as 16 bits each. A dry column, or a wall, has no
    /// weight.
    uint tops[kSurfaceTops];  // NOLINT(modernize-avoid-c-arrays)
};
SCREE_CHECK_SIZE(SurfaceBrick, 540)

/// The greatest height that those bits hold, either way.
SCREE_CONSTANT float kTopRange = 16;

SCREE_SHARED_END

#endif
