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

/// With more emissive cells than this among all posed models, none is listed.
SCREE_CONSTANT uint kMaxEmissiveModelCells = 1U << 20;

/// A leaf whose model has emissive cells. FrameSetup::emitters has one for each, after a first one whose
/// `node` is their number and whose `end` is that of the last.
struct EmissiveLeaf {
    uint node;
    uint end;  ///< The emissive cells of this leaf and of those before it.
    /// The word offset from BvhNode::cells at which the list of those cells ends. It has a word for each: its
    /// x, y and z from BvhNode::first, in a byte each.
    uint list_end;
    uint padding;
};
SCREE_CHECK_SIZE(EmissiveLeaf, 16)

SCREE_SHARED_END

#endif
