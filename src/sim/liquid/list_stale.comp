#version 460
// Lists the stale bricks for find_pieces.comp. An invocation owns one word of the stale plane.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    uint stale = word < args.plane_words && !is_stalled() ? PLANE(kStalePlane, word) : 0;
    if (stale != 0) PLANE(kStalePlane, word) = 0;
    if (word == 0 && !is_stalled()) {
        TABLE(kRecordsLeftAt) = STATE.status.ring_tail - STATE.status.ring_head - kSpareSlots;
        STATE.status.wanted_slots = kSpareSlots;
    }
    list_bricks(word, stale, kStaleList, kProbeList, kStaleInGroup);
}
