#version 460
// Lists the bricks that have pieces of liquid, unless all was level in the last round, none has changed
// and none has a flow field. An invocation reads one word of the wet plane.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    bool wanted = !is_stalled() && (TABLE(kUnlevelAt) | TABLE(kReshapedAt) | STATE.status.flow_bricks) != 0;
    // level_reset.comp clears those two, so it has to run even if no liquid is left.
    if (word == 0 && wanted) {
        atomicMax(STATE.lists[kWetList].groups.x, 1);
        atomicMax(STATE.lists[kWetList].groups.y, 1);
    }
    list_bricks(word, wanted && word < args.plane_words ? PLANE(kWetPlane, word) : 0, kWetList,
                levelling_items(), kBricksInGroup);
}
