#version 460
// An invocation takes one link; see momentum.glsl. `args.shift` is the number of the substep.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = 8 * kFlowSlotsInGroup, local_size_y = 3) in;

void main() {
    uint id = take_node(kLive);
    if (id == kNoNode) return;
    Node node = node_of(id);
    drive_link(node, int(gl_LocalInvocationID.y), args.shift == 0);
}
