#version 460
// A workgroup copies one slot of the pool to the host.
#include "gpu/kernel.glsl"
#include "persist/chunk_args.h"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push { ReadSlotsArgs args; };
#include "voxel/cells.glsl"

void main() {
    uint number = group_index(), lane = gl_LocalInvocationID.x;
    if (number >= args.count) return;
    Quads(args.bricks).at[number * 128 + lane] = Quads(slot_address(Words(args.slots).at[number])).at[lane];
}
