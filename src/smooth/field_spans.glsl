// Finding the parts of a field's mesh; see field_mesh_args.h.
#ifndef SCREE_SMOOTH_FIELD_SPANS_GLSL
#define SCREE_SMOOTH_FIELD_SPANS_GLSL

#include "smooth/field_mesh_args.h"

// The bit of a cube in its mask, or of a brick in its node.
uint span_bit(ivec3 child) { return (child.x & 3) | (child.z & 3) << 2 | (child.y & 1) << 4; }
uint span_mask(ivec3 cube) { return (cube.y >> 1 & 3) | (cube.x & 4) | (cube.z & 4) << 1; }
uint span_node(ivec3 brick, ivec3 bricks) {
    return (brick.x >> 2) + (bricks.x + 3 >> 2) * ((brick.z >> 2) + (bricks.z + 3 >> 2) * (brick.y >> 1));
}
Address span_address(Address heap, uint unit) { return heap + uint64_t(unit) * (kSpanUnitWords * 4); }

#endif
