#version 460
// An invocation takes one node; see exchanges.glsl. It also counts the drops that the node may throw.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/offers.glsl"
#include "sim/flow/exchanges.glsl"
#include "sim/flow/linking.glsl"
#include "sim/flow/settling.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_node();
    if (id == kNoNode) return;
    Node node = node_of(id);
    if (!is_in_body(node)) return;
    if (has_offer(node)) count_offers(node);
    int drops = drops_of(node, first_cell_of(id));
    if (drops > 0) atomicAdd(EXTRAS.drop_count, drops);
}
