#version 460
// A workgroup copies one brick of a region.
#include "gpu/kernel.glsl"
#include "stream/stream_args.h"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push { ReadRegionArgs args; };
#include "voxel/cells.glsl"

void main() {
    uint index = gl_WorkGroupID.x, lane = gl_LocalInvocationID.x;
    uint entry = entry_at(args.region * 8 + ivec3(index & 7, index >> 3 & 7, index >> 6));
    Address to = args.to;
    if (lane == 0) Words(to).at[index] = entry;
    if (is_stored(entry)) Quads(to + (index + 1) * kBrickBytes).at[lane] = Quads(slot_address(slot_of(entry))).at[lane];
}
