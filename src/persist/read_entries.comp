#version 460
// A workgroup copies the brick entries of one region to the host, if the region has changed.
#include "gpu/kernel.glsl"
#include "persist/chunk_args.h"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push { ReadEntriesArgs args; };
#include "voxel/cells.glsl"

void main() {
    ivec3 region = args.first_region + ivec3(gl_WorkGroupID);
    uint index = region_index(region);
    if (int(Words(args.versions).at[index] - Words(args.seen).at[index]) <= 0) return;
    uint number =
        gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z);
    uvec4 entries;
    UNROLL(i, 4) {
        uint at = gl_LocalInvocationID.x * 4 + i;
        ivec3 brick = region * 8 + ivec3(at & 7, at >> 3 & 7, at >> 6);
        entries[i] = in_box(brick - lowest_brick(), ivec3(0), brick_counts()) ? entry_at(brick) : 0;
    }
    Quads(args.entries).at[number * 128 + gl_LocalInvocationID.x] = entries;
}
