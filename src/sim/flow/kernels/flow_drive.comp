#version 460
// An invocation takes the three links that one node holds; see momentum.glsl. `args.shift` is the number of
// the substep.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = 8 * kFlowSlotsInGroup) in;

void main() {
    uint id = take_node(kLive);
    if (id == kNoNode) return;
    Node node = node_of(id);
    UNROLL(axis, 3) drive_link(node, axis, args.shift == 0);
}
