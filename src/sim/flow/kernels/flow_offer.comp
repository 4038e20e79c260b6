#version 460
// An invocation takes one node; see offers.glsl. An offer is much arithmetic, and few nodes make one, so the
// workgroup hands those to its first invocations. Atomics on one word take turns, and most nodes have the
// same root. So those of one body, usually all, are summed in the workgroup first.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/offers.glsl"
const uint kGroup = kFlowNodesInGroup;
layout(local_size_x = kGroup) in;

shared BodySums group;
// The nodes at the surface from the front, and the others from the back.
shared uint ids[kGroup];
shared uint surface_count, deep_count;

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0) {
        group = BodySums(kNoNode, 2 * kForcedScore, -2 * kForcedScore, kNoClock, -kNoDebt, 0, 0);
        surface_count = deep_count = 0;
    }
    barrier();
    uint id = take_node();
    if (id != kNoNode && !is_in_body(node_of(id))) id = kNoNode;
    if (id != kNoNode) {
        bool offers = is_at_surface(node_of(id));
        ids[offers ? atomicAdd(surface_count, 1) : kGroup - 1 - atomicAdd(deep_count, 1)] = id;
    }
    barrier();
    id = lane < surface_count || lane >= kGroup - deep_count ? ids[lane] : kNoNode;
    if (lane < surface_count) offer_cells(node_of(id), first_cell_of(id));
    if (id != kNoNode) {
        BodySums own = sums_of(node_of(id), id);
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
    if (lane == 0 && group.root != kNoNode) add_to_body(group);
}
