#version 460
// Lists the bricks that have or want a field, and asks for the slots that they need. It changes no state, so
// the tick can still stall. An invocation owns one word of the planes. Few words have bricks to judge, so
// the workgroup shares those out, one brick to an invocation.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = kBitmapGroup) in;

shared uint listed;
shared uint busy_count;
shared uint busy[kBitmapGroup];  // The invocations whose words have such bricks.
shared uint nears[kBitmapGroup];
shared uint wanted[kBitmapGroup];

uint restless_in(uint word) { return PLANE(kRestlessPlane, word) | PLANE(kWakingPlane, word); }

uint near_restless(ivec3 first) {
    uint bits = 0;
    UNROLL(i, 9) {
        ivec3 row = first + ivec3(0, i % 3 - 1, i / 3 - 1);
        uint word = coord_word(row), own = restless_in(word);
        uint has_before = uint(row.x > 0), has_after = uint(row.x + 32 < coord_counts().x);
        bits |= own | own << 1 | own >> 1 | restless_in(word - has_before) >> 31 & has_before |
                (restless_in(word + has_after) & has_after) << 31;
    }
    return bits;
}

bool is_wanted(uint word, uint place, uint near) {
    uint bit = 1u << place;
    ivec3 coord = first_coord_in(word) + ivec3(place, 0, 0), brick = brick_of(coord);
    if (!has_brick(coord)) return false;
    if ((PLANE(kHeldPlane, word) & bit) == 0)
        return (near & bit) != 0 && ((restless_in(word) & bit) != 0 || !is_in_downpour(brick));
    if ((near & bit) == 0 && HEADER(FLOW_ENTRY(brick), kLeastIdleWord) >= kKeptTicks) return false;
    if (!is_stored(entry_at(brick)) && (HEADER(FLOW_ENTRY(brick), kCalmWord) & kWantsSlot) != 0)
        claim_brick(coord);
    return true;
}

void main() {
    uint lane = gl_LocalInvocationID.x, first_word = group_index() * kBitmapGroup, word = first_word + lane;
    ivec3 first = first_coord_in(word);
    bool has_word = word < args.plane_words && !is_stalled() && has_brick(ivec3(1, first.yz));
    uint held = has_word ? PLANE(kHeldPlane, word) : 0;
    nears[lane] = has_word ? near_restless(first) : 0;
    wanted[lane] = 0;
    if (lane == 0) busy_count = 0;
    barrier();
    if ((nears[lane] | held) != 0) busy[atomicAdd(busy_count, 1)] = lane;
    barrier();
    for (uint i = lane; i < 32 * busy_count; i += kBitmapGroup) {
        uint owner = busy[i >> 5];
        if (is_wanted(first_word + owner, i & 31, nears[owner])) atomicOr(wanted[owner], 1u << (i & 31));
    }
    barrier();
    uint bits = wanted[lane] | held;
    if (has_word) WANTED(word) = wanted[lane];
    if (bits != held) atomicAdd(STATE.lists[kLentList].count, 2 * bitCount(bits & ~held));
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
