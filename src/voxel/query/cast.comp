#version 460
// Each invocation casts one ray, and writes only its own hit.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push { CastArgs args; };
#define PICK_HITS args.hits
#include "voxel/query/pick.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Rays { PackedRay at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Hits { PackedHit at[]; };

void main() {
    uint index = args.first + group_index() * 64 + gl_LocalInvocationID.x;
    if (index >= args.count) return;
    Hits(args.rays + uint64_t(args.count) * 40).at[index] = pick(Rays(args.rays).at[index]);
}
