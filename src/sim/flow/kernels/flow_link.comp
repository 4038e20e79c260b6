#version 460
// An invocation links the nodes of one block; see linking.glsl. The workgroup then lists its live slots, and
// clears the sums that settling.glsl makes for its bricks.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/linking.glsl"
layout(local_size_x = 8 * kFlowBricksInGroup) in;

shared uint live;  // Two bits for each brick, one for each of its slots.
shared uint listed;

void main() {
    if (gl_LocalInvocationIndex == 0) live = 0;
    barrier();
    ivec3 first;
    uint entry = take_block(first), bit = 1u << 2 * (gl_LocalInvocationIndex >> 3), liquid = 0;
    uvec2 ids = uvec2(0);
    if (entry != 0) {
        ids = uvec2(id_in_block(entry, 0), id_in_block(entry, 1));
        liquid = HEADER(entry, kLiquidWord) & 255;
        bool is_fresh = (HEADER(entry, kCalmWord) & kFresh) != 0;
        ivec2 both_flags = ivec2(ROW(node_of(ids.x), kFlagsRow), ROW(node_of(ids.y), kFlagsRow));
        [[dont_unroll]] for (int number = 0; number < 2; ++number) {
            int flags = number == 0 ? both_flags.x : both_flags.y;
            if ((flags & kExists) != 0)
                flags = link(node_of(number == 0 ? ids.x : ids.y), first, number, is_fresh);
            if ((flags & (kLive | kHasCovered)) != 0) atomicOr(live, bit << number);
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0 && live != 0)
        listed = append_to(EXTRAS_ADDRESS + kLiveOffset, bitCount(live), kFlowSlotsInGroup);
    barrier();
    if (entry == 0 || (ids.x & 7) != 0) return;
    UNROLL(number, 2) {
        if ((live & bit << number) != 0)
            LIVE_SLOT(listed + bitCount(live & (bit << number) - 1)) = ids[number] >> 3;
    }
    HEADER(entry, kLastLiquidWord) = int(liquid);
    HEADER(entry, kLiquidWord) = 0;
    HEADER(entry, kLeastIdleWord) = kExpiryTicks;
}
