#version 460
// An invocation takes one node; see settling.glsl.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/offers.glsl"
#include "sim/flow/exchanges.glsl"
#include "sim/flow/linking.glsl"
#include "sim/flow/settling.glsl"
layout(local_size_x = kFlowNodesInGroup) in;

void main() {
    uint id = take_live_node();
    if (id == kNoNode) return;
    Node node = node_of(id);
    settle(node, first_cell_of(id), EXTRAS.staying + EXTRAS.drop_count <= EXTRAS.flight_limit);
    // With another main liquid, the block rules have other moves.
    ivec3 brick = first_cell_of(id) >> 3;
    if (wet_count(node) > 0 && liquid_of(node) != HEADER(FLOW_ENTRY(brick), kLastLiquidWord))
        mark_dirty(coord_of(brick));
}
