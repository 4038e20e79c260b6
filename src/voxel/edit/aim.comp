#version 460
// One invocation casts an edit's ray, and moves the edit to where it hits.
#include "gpu/kernel.glsl"
#include "voxel/edit/edit_args.h"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push { EditArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer ParamsRef { EditParams at; };
#define EDIT ParamsRef(args.params).at
#define PICK_HITS EDIT.aim_hits
#include "voxel/query/pick.glsl"

void main() {
    PackedHit hit = pick(EDIT.aim);
    ivec3 shift = hit.cell + hit.normal * EDIT.aim_offset;
    EDIT.hit = hit;
    EDIT.origin += shift;
    EDIT.min = max(EDIT.min + shift, args.world.min);
    EDIT.max = hit.value == 0 ? args.world.min : min(EDIT.max + shift, args.world.max);
}
