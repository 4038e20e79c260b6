#ifndef SCREE_RENDER_BVH_H
#define SCREE_RENDER_BVH_H

#include "render/geometry/mesh/mesh_draw.h"

SCREE_SHARED_BEGIN

/// A node of a tree of boxes, in the order of a walk from its root. Positions count from the frame's
/// `eye_cell`.
struct BvhNode {
    vec3 low;
    uint next;  ///< The first node that is not below this one.
    vec3 high;
    uint marks;
    /// Of a leaf: a brick entry for each brick of its model, whose slots are counted in words from here. Else
    /// 0.
    Address cells;
    ivec3 size;
    vec3 origin;  ///< The model's low corner.
    Basis axes;   ///< Its cells' edges.
    uint motion;  ///< Its place among FrameSetup::motions.
};
SCREE_CHECK_SIZE(BvhNode, 104)

SCREE_SHARED_END

#endif
