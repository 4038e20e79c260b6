#version 460
// An invocation takes one node; see offers.glsl. Atomics on one word take turns, and most nodes have the
// same root. So those of one body, usually all, are summed in the workgroup first.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/offers.glsl"
layout(local_size_x = 8 * kFlowBricksInGroup) in;

shared BodySums group;

void main() {
    if (gl_LocalInvocationID.x == 0)
        group = BodySums(kNoNode, 2 * kForcedScore, -2 * kForcedScore, kNoClock, -kNoDebt, 0, 0);
    barrier();
    uint id = take_node(kLive | kHasCovered);
    if (id != kNoNode && is_in_body(node_of(id))) {
        BodySums own = offer(node_of(id), id, first_cell_of(id));
        uint root = atomicCompSwap(group.root, kNoNode, own.root);
        if (root == kNoNode || root == own.root) {
            atomicMin(group.worst_give, own.worst_give);
            atomicMax(group.best_take, own.best_take);
            atomicMin(group.idle, own.idle);
            atomicMax(group.debt, own.debt);
            atomicAdd(group.excess, own.excess);
            atomicAdd(group.rims, own.rims);
        } else {
            add_to_body(own);
        }
    }
    barrier();
    if (gl_LocalInvocationID.x == 0 && group.root != kNoNode) add_to_body(group);
}
