#version 460
// Lists the bricks that have or want a field, and asks for the slots that they need. It changes no state, so
// the tick can still stall. An invocation owns one word of the planes.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = kBitmapGroup) in;

shared uint listed;

uint restless_in(uint word) { return PLANE(kRestlessPlane, word) | PLANE(kWakingPlane, word); }

uint near_restless(ivec3 first) {
    uint bits = 0;
    UNROLL(i, 9) {
        ivec3 row = first + ivec3(0, i % 3 - 1, i / 3 - 1);
        uint word = coord_word(row), own = restless_in(word);
        bits |= own | own << 1 | own >> 1;
        if (row.x > 0) bits |= restless_in(word - 1) >> 31;
        if (row.x + 32 < coord_counts().x) bits |= restless_in(word + 1) << 31;
    }
    return bits;
}

uint wanted_in(uint word, ivec3 first) {
    uint near = near_restless(first), held = PLANE(kHeldPlane, word), wanted = 0;
    for (uint bits = near | held; bits != 0; bits &= bits - 1) {
        uint bit = bits & -bits;
        ivec3 coord = first + ivec3(findLSB(bits), 0, 0), brick = brick_of(coord);
        if (!has_brick(coord)) continue;
        if ((held & bit) == 0) {
            if ((restless_in(word) & bit) != 0 || !is_in_downpour(brick)) wanted |= bit;
        } else if ((near & bit) != 0 || HEADER(FLOW_ENTRY(brick), kLeastIdleWord) < kKeptTicks) {
            wanted |= bit;
            if (!is_stored(entry_at(brick)) && (HEADER(FLOW_ENTRY(brick), kCalmWord) & kWantsSlot) != 0)
                claim_brick(coord);
        }
    }
    if ((wanted & ~held) != 0) atomicAdd(STATE.lists[kLentList].count, 2 * bitCount(wanted & ~held));
    return wanted;
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x, bits = 0;
    ivec3 first = first_coord_in(word);
    if (word < args.plane_words && !is_stalled() && has_brick(ivec3(1, first.yz))) {
        WANTED(word) = wanted_in(word, first);
        bits = WANTED(word) | PLANE(kHeldPlane, word);
    }
    // As in list_bricks.glsl, neighbors stay together.
    if (gl_LocalInvocationID.x == 0) listed = 0;
    barrier();
    uint index = bits == 0 ? 0 : atomicAdd(listed, bitCount(bits));
    barrier();
    if (gl_LocalInvocationID.x == 0 && listed != 0)
        listed = append_to(EXTRAS_ADDRESS + kFlowingOffset, listed, kFlowBricksInGroup);
    barrier();
    for (index += listed; bits != 0; bits &= bits - 1) FLOW_ITEM(index++) = pack_coord(first) + findLSB(bits);
}
