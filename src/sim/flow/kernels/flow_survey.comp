#version 460
// An invocation takes one node; see momentum.glsl.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
layout(local_size_x = 8 * kFlowSlotsInGroup) in;

void main() {
    uint id = take_node(kLive);
    if (id == kNoNode) return;
    Node node = node_of(id);
    survey(node);
}
