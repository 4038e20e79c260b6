#version 460
// An invocation takes one node; see momentum.glsl.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_live_node();
    if (id == kNoNode) return;
    Node node = node_of(id);
    gather(node);
}
