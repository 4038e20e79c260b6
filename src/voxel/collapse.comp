#version 460
// Frees the slots of listed bricks whose cells have become all equal. A workgroup owns one brick.
#include "gpu/kernel.glsl"
#include "voxel/layout.h"

layout(local_size_x = 32) in;
layout(push_constant, scalar) uniform Push { CollapseArgs args; };
#include "voxel/upkeep.glsl"

shared bool mixed;

void main() {
    if (group_index() >= STATE.lists[0].count) return;
    ivec3 brick = brick_of(unpack_coord(Words(args.coords).at[group_index()]));
    uint entry = entry_at(brick);
    uint first = cell_in(entry, ivec3(0));
    if (gl_LocalInvocationID.x == 0) mixed = !is_stored(entry) || !fits_entry(first);
    barrier();
    if (is_stored(entry)) {
        Quads cells = Quads(slot_address(slot_of(entry)));
        UNROLL(i, 4) {
            if (cells.at[gl_LocalInvocationID.x + 32 * i] != uvec4(first)) mixed = true;
        }
    }
    barrier();
    if (gl_LocalInvocationID.x != 0 || mixed) return;
    set_entry(brick, first);
    free_slot(slot_of(entry));
}
