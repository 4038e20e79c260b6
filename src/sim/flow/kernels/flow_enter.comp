#version 460
// An invocation takes one node; see exchanges.glsl.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/offers.glsl"
#include "sim/flow/exchanges.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_node();
    if (id == kNoNode) return;
    Node node = node_of(id);
    if (!is_in_body(node) || !has_offer(node)) return;
    ivec3 brick = first_cell_of(id) >> 3;
    uint place = kNodesInBrick * table_index(brick) + 2 * (id & 7) + uint(id >> 3 != FLOW_ENTRY(brick) - 1);
    enter_lane(node, id, mix32(place ^ args.salt));
}
