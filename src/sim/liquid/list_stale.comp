#version 460
// Lists the stale bricks for find_pieces.comp, less those that have no pieces and can get none. An invocation
// takes one brick, so 32 of them share a word of the stale plane.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

shared uint words[kBitmapGroup / 32];

bool may_have_pieces(ivec3 coord) {
    uint entry = entry_at(brick_of(coord));
    if (has_flag(kHasMoveTables) && LINK(brick_index(coord)) != 0) return true;
    if (is_stored(entry)) return !is_spray(brick_of(coord), entry);
    if (!is_standing(entry, rule_of(entry))) return false;
    if (!has_flag(kHasMoveTables)) put_off(coord);
    return has_flag(kHasMoveTables);
}

void main() {
    uint lane = gl_LocalInvocationID.x, word = (group_index() * kBitmapGroup + lane) / 32,
         bit = 1u << lane % 32;
    uint stale = word < args.plane_words && !is_stalled() ? PLANE(kStalePlane, word) : 0;
    if (bit == 1) words[lane / 32] = 0;
    barrier();
    if ((stale & bit) != 0) atomicAnd(PLANE(kStalePlane, word), ~bit);
    if ((stale & bit) != 0 && may_have_pieces(first_coord_in(word) + ivec3(lane % 32, 0, 0)))
        atomicOr(words[lane / 32], bit);
    if (word == 0 && bit == 1 && !is_stalled()) {
        TABLE(kRecordsLeftAt) = STATE.status.ring_tail - STATE.status.ring_head - kSpareSlots;
        STATE.status.wanted_slots = kSpareSlots;
    }
    barrier();
    list_bricks(word, bit == 1 ? words[lane / 32] : 0, kStaleList, levelling_items(), kStaleInGroup);
}
