#version 460
// Gives the wanted bricks a field, lets the others go, and ages the rest. An invocation takes a brick.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/holding.glsl"
layout(local_size_x = kFlowBricksInGroup) in;

void main() {
    uint index = group_index() * kFlowBricksInGroup + gl_LocalInvocationID.x;
    if (is_stalled() || index >= EXTRAS.flowing.count) return;
    if (index == 0) {
        STATE.status.flow_sequence = STATE.status.awake_sequence = args.world.sequence;
        STATE.status.changed_tick = args.tick;
    }
    ivec3 coord = unpack_coord(FLOW_ITEM(index)), brick = brick_of(coord);
    uint entry = FLOW_ENTRY(brick), word = coord_word(coord), bit = coord_bit(coord);
    bool wakes = (PLANE(kWakingPlane, word) & bit) != 0;
    if (wakes) set_in_plane(kWakingPlane, coord, false);
    if ((WANTED(word) & bit) == 0) {
        release(brick);
        set_in_plane(kHeldPlane, coord, false);
        // Its liquid is the block rules' again.
        mark_dirty(coord);
    } else if (entry == 0) {
        hold(brick, kFresh | (wakes ? 0 : kCalmTicks), 0, wakes ? 0 : kFreshIdleTicks);
    } else {
        int old = HEADER(entry, kCalmWord), calm = min((old & 255) + 1, kCalmTicks);
        HEADER(entry, kCalmWord) = calm | (old & kEnclosed) | ((old & kWantsSlot) != 0 ? kHasSlot : 0);
        if (calm == kCalmTicks && (old & 255) != calm) set_in_plane(kRestlessPlane, coord, false);
    }
}
