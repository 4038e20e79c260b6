#version 460
// Adds slots to the pool. The free list is a ring buffer, and each invocation writes one element of a new
// ring: first the old free slots, then the new ones. A second dispatch, of one workgroup, switches to that
// ring.
#include "gpu/kernel.glsl"
#include "voxel/layout.h"

layout(local_size_x = 256) in;
layout(push_constant, scalar) uniform Push { GrowArgs args; };
#include "voxel/upkeep.glsl"

void main() {
    uint index = group_index() * 256 + gl_LocalInvocationID.x;
    if (args.commit != 0 && index != 0) return;
    uint kept = STATE.status.ring_tail - STATE.status.ring_head;
    uint total = kept + args.end - args.first;
    if (args.commit != 0) {
        STATE.status.ring_head = 0;
        STATE.status.ring_tail = total;
        STATE.ring = args.new_ring;
        STATE.ring_mask = args.new_ring_mask;
        STATE.slot_count = args.end;
    } else if (index < kept) {
        Words(args.new_ring).at[index] =
            Words(STATE.ring).at[STATE.status.ring_head + index & STATE.ring_mask];
    } else if (index < total) {
        Words(args.new_ring).at[index] = args.first + index - kept;
    }
}
