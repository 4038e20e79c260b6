#version 460
// Each invocation copies one cell of a box to its own place in the result.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 256) in;
layout(push_constant, scalar) uniform Push { BoxArgs args; };
#include "voxel/cells.glsl"

void main() {
    uint index = args.first + group_index() * 256 + gl_LocalInvocationID.x;
    uvec3 size = uvec3(args.max - args.min);
    if (index >= size.x * size.y * size.z) return;
    ivec3 cell = args.min + ivec3(index % size.x, index / size.x % size.y, index / size.x / size.y);
    Words(args.result).at[index] = in_world(cell) ? cell_at(cell) : 0;
}
