#version 460
// An invocation links the nodes of one block; see linking.glsl. The workgroup then lists its live nodes, and
// clears the sums that settling.glsl makes for its bricks.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/linking.glsl"
layout(local_size_x = 8 * kFlowBricksInGroup) in;

// The workgroup's live nodes, with a bit for each invocation: two words for first nodes, and two for second
// ones.
shared uint live[4];
shared uint listed;

void main() {
    uint lane = gl_LocalInvocationIndex, bit = 1u << (lane & 31);
    if (lane < 4) live[lane] = 0;
    barrier();
    ivec3 first;
    uint entry = take_block(first), liquid = 0;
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
            if ((flags & (kLive | kHasCovered)) != 0) atomicOr(live[2 * number + (lane >> 5)], bit);
        }
    }
    barrier();
    ivec4 counts = bitCount(uvec4(live[0], live[1], live[2], live[3]));
    uint total = counts.x + counts.y + counts.z + counts.w;
    if (lane == 0 && total != 0) listed = append_to(EXTRAS_ADDRESS + kLiveOffset, total, kFlowNodesInGroup);
    barrier();
    UNROLL(number, 2) {
        uint word = live[2 * number + (lane >> 5)];
        uint before = number * (counts.x + counts.y) + (lane >> 5) * counts[2 * number];
        if ((word & bit) != 0) LIVE_NODE(listed + before + bitCount(word & bit - 1)) = ids[number];
    }
    if (entry == 0 || (ids.x & 7) != 0) return;
    HEADER(entry, kLastLiquidWord) = int(liquid);
    HEADER(entry, kLiquidWord) = 0;
    HEADER(entry, kLeastIdleWord) = kExpiryTicks;
}
