#version 460
// An invocation links one node; see linking.glsl. The workgroup then lists its live slots, and clears the
// sums that settling.glsl makes for its bricks.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/linking.glsl"
layout(local_size_x = 8 * kFlowBricksInGroup, local_size_y = 2) in;

shared uint live;  // A bit for each slot.
shared uint listed;

void main() {
    if (gl_LocalInvocationIndex == 0) live = 0;
    barrier();
    ivec3 first;
    uint entry = take_block(first), id = 0, bit = 1u << (gl_LocalInvocationIndex >> 3);
    if (entry != 0) {
        id = id_in_block(entry, int(gl_LocalInvocationID.y));
        if (has(node_of(id), kExists)) link(node_of(id), first, int(gl_LocalInvocationID.y));
        if (has(node_of(id), kLive | kHasCovered)) atomicOr(live, bit);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0 && live != 0)
        listed = append_to(EXTRAS_ADDRESS + kLiveOffset, bitCount(live), kFlowBricksInGroup);
    barrier();
    if (entry == 0 || (id & 7) != 0) return;
    if ((live & bit) != 0) LIVE_SLOT(listed + bitCount(live & bit - 1)) = id >> 3;
    if (gl_LocalInvocationID.y != 0) return;
    HEADER(entry, kLastLiquidWord) = HEADER(entry, kLiquidWord) & 255;
    HEADER(entry, kLiquidWord) = 0;
    HEADER(entry, kLeastIdleWord) = kExpiryTicks;
}
