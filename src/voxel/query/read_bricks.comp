#version 460
// A workgroup copies the cells of one listed brick to the host.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push { BrickListArgs args; };
#include "voxel/cells.glsl"

void main() {
    uint number = group_index(), lane = gl_LocalInvocationID.x;
    if (number >= args.count) return;
    Words listed = Words(args.list + number * 12);
    uint entry = entry_at(ivec3(listed.at[0], listed.at[1], listed.at[2]));
    Quads(args.result).at[number * 128 + lane] =
        is_stored(entry) ? Quads(slot_address(slot_of(entry))).at[lane] : uvec4(entry);
}
