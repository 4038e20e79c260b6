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
    /// For a leaf, the address of one brick entry for each of the model's bricks that its tight box touches;
    /// their slots are word offsets from this address. 0 for inner nodes.
    Address cells;
    ivec3 first;  ///< The low corner of the tight box, in the model's coordinates.
    ivec3 size;
    vec3 origin;  ///< Where that corner is.
    Basis axes;   ///< The edge vectors of one of its cells.
};
SCREE_CHECK_SIZE(BvhNode, 112)

SCREE_SHARED_END

#endif
