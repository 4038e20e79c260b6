#version 460
// An invocation takes the three links that one node holds, in a later substep; see momentum.glsl.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_live_node();
    if (id != kNoNode) drive_links(node_of(id), false);
}
