#version 460
// Each workgroup turns the counts of one layer's workgroups into offsets, in place. Each invocation rewrites
// its own run of them.
#include "gpu/kernel.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
layout(push_constant, scalar) uniform Push { OffsetArgs args; };
#include "mesh/marching_cubes/prefix_sum.glsl"

shared uvec2 before_layer;

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint layer = gl_WorkGroupID.x;
    uvec2 sum = uvec2(0);
    for (uint i = lane; i < layer; i += kMarchGroup) sum += Pairs(args.totals).at[i];
    sum += sum_before(sum);
    if (lane == kMarchGroup - 1) before_layer = sum;
    barrier();

    uint run = (args.groups_in_layer + kMarchGroup - 1) / kMarchGroup;
    uint first = layer * args.groups_in_layer + lane * run;
    uint end = min(first + run, (layer + 1) * args.groups_in_layer);
    sum = uvec2(0);
    for (uint i = first; i < end; ++i) sum += Pairs(args.offsets).at[i];
    sum = before_layer + sum_before(sum);
    for (uint i = first; i < end; ++i) {
        uvec2 count = Pairs(args.offsets).at[i];
        Pairs(args.offsets).at[i] = sum;
        sum += count;
    }
    if (lane == kMarchGroup - 1 && layer == gl_NumWorkGroups.x - 1) Pairs(args.offsets).at[end] = sum;
}
