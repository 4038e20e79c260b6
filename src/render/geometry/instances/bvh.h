#ifndef SCREE_RENDER_BVH_H
#define SCREE_RENDER_BVH_H

#include "render/geometry/mesh/mesh_draw.h"

SCREE_SHARED_BEGIN

/// A node of the bounding volume hierarchy (BVH), stored in depth-first order for stackless traversal.
/// Positions are relative to the frame's `eye_cell`.
struct BvhNode {
    vec3 low;
    uint next;  ///< Skip link: the first node after this one's subtree.
    vec3 high;
    uint marks;
    /// For a leaf, the address of one brick entry for each brick of its model; their slots are word offsets
    /// from this address. 0 for inner nodes.
    Address cells;
    ivec3 size;
    vec3 origin;  ///< The model's low corner.
    Basis axes;   ///< The edge vectors of one of its cells.
    uint motion;  ///< Its index in FrameSetup::motions.
};
SCREE_CHECK_SIZE(BvhNode, 104)

SCREE_SHARED_END

#endif
