#version 460
// An invocation takes one node; see momentum.glsl. `args.shift` is the number of the substep. The last one
// prepares for flow_join.comp.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/momentum.glsl"
#include "sim/flow/offers.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_node();
    if (id == kNoNode) return;
    Node node = node_of(id);
    if (has(node, kLive)) carry_mass(node, args.shift == 0);
    if (args.shift == kSubsteps - 1) begin_body(node, id);
}
