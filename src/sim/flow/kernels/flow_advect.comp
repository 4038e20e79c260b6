#version 460
// As flow_drive.comp, for the first substep. That needs more registers, which the others are spared.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_live_node();
    if (id != kNoNode) drive_links(node_of(id), true);
}
