#version 460
// One invocation decides whether a step has the slots that it may need, before it has changed anything.
#include "gpu/kernel.glsl"
#include "voxel/layout.h"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push { ReserveArgs args; };
#include "voxel/upkeep.glsl"

void main() {
    uint count = STATE.lists[args.list].count + args.more +
                 (args.other_list != 0 ? STATE.lists[args.other_list].count : 0);
    if (is_stalled() || count == 0 || count + args.spare <= STATE.status.ring_tail - STATE.status.ring_head)
        return;
    STATE.status.stalled_sequence = args.world.sequence;
    STATE.status.wanted_slots = count + args.spare;
}
