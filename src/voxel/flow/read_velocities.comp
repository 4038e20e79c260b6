#version 460
// Each invocation reads the velocity of the liquid in one listed cell.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push { BrickListArgs args; };
#include "voxel/cells.glsl"
#include "voxel/flow/flow.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Triples { ivec3 at[]; };

void main() {
    uint index = group_index() * 64 + gl_LocalInvocationID.x;
    if (index >= args.count) return;
    ivec3 cell = Triples(args.list).at[index];
    bool is_wet = in_world(cell) && phase_in_look(cell_at(cell)) == kLiquidPhase;
    Triples(args.result).at[index] = is_wet ? block_velocity(cell) : ivec3(0);
}
