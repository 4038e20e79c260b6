// The kernels that mesh cells as quads.
#ifndef SCREE_MESH_QUAD_ARGS_H
#define SCREE_MESH_QUAD_ARGS_H

#include "mesh/chunks/chunk_args.h"

SCREE_SHARED_BEGIN

/// The flags of quads.comp.
SCREE_CONSTANT uint kMergesFaces = 1;
SCREE_CONSTANT uint kKeepsColors = 2;
/// `tables` then has what see_through.comp writes.
SCREE_CONSTANT uint kKeepsInnerFaces = 4;

SCREE_CONSTANT uint kSeeThroughGroup = 128;

struct SeeThroughArgs {
    WorldRef world;
    Address masks;  ///< Laid out like the world's own.
};

/// A vector that is given along `axis`, the next axis and the one after, as x, y and z.
SCREE_FUNCTION uvec3 from_axis(uint axis, uint along, uint next, uint last) {
    if (axis == 0) return uvec3(along, next, last);
    return axis == 1 ? uvec3(last, along, next) : uvec3(next, last, along);
}

/// From the world's lowest corner. Corners 0 to 3 go counterclockwise, seen from outside.
SCREE_FUNCTION uvec3 quad_corner(MeshQuad quad, uint number) {
    const uint up = quad_side(quad) & 1U;
    const uint turn = up == 1 ? number : 4 - number;
    return quad_cell(quad) + from_axis(quad_side(quad) >> 1, up, ((turn + 1) >> 1 & 1U) * quad_width(quad),
                                       (turn >> 1 & 1U) * quad_height(quad));
}

SCREE_SHARED_END

#endif
