#version 460
// Wakes the tasks that reach a dirty brick, and lists those that are awake for this tick's shift. They are
// put to sleep as they are listed; a later kernel wakes each again if it has a move. An invocation owns one
// word of each plane.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

// All loads come before any store or branch, so that they are in flight together.

// A word of the dirty bitmap, and the bits that lie next to it along x.
struct Row {
    uint own;
    uint before;  // As bit 0.
    uint after;   // As bit 31.
};
Row dirty_row(uint word, ivec3 first) {
    Words dirty = Words(STATE.dirty);
    uint has_before = uint(first.x > 0), has_after = uint(first.x + 32 < coord_counts().x);
    return Row(dirty.at[word], dirty.at[word - has_before] >> 31 & has_before,
               (dirty.at[word + has_after] & has_after) << 31);
}

uint plan_word(uint word) {
    ivec3 first = first_coord_in(word);
    if (any(greaterThan(first, brick_counts()))) return 0;
    uint layer = args.world.row_words * coord_counts().y;
    Row rows[4];
    UNROLL(i, 4) rows[i] = dirty_row(word + args.world.row_words * (i & 1) + layer * (i >> 1), first);
    uint behind = Words(STATE.dirty).at[first.z == 0 ? word : word - layer];
    uint planes[8];
    UNROLL(shift, 8) planes[shift] = PLANE(shift, word);
    uint stale = PLANE(kStalePlane, word), touched = PLANE(kTouchedPlane, word),
         newly_touched = rows[0].own | PLANE(kClaimedPlane, word);
    bool stalled = is_stalled();

    uint woken = 0;
    UNROLL(i, 4) woken |= rows[i].own | rows[i].own >> 1 | rows[i].after;
    if (woken != 0) STATE.status.changed_tick = args.tick;
    uint in_row = first.x + 31 <= brick_counts().x ? ~0u : (2u << brick_counts().x - first.x) - 1;
    if (has_flag(kNoSleep | kWakesAll)) woken = in_row;

    // A brick's pieces depend on its own cells, and on those beside and above it.
    uint newly_stale = rows[0].own | rows[0].own << 1 | rows[0].own >> 1 | rows[0].before | rows[0].after |
                       rows[1].own | rows[2].own | behind;
    if (has_flag(kNoSleep)) newly_stale = ~0u;
    newly_stale &= first.y == 0 || first.z == 0 ? 0 : in_row & (first.x == 0 ? ~1u : ~0u) & ~stale;
    if (newly_stale != 0) PLANE(kStalePlane, word) = stale | newly_stale;

    if (newly_touched != 0) {
        PLANE(kTouchedPlane, word) = touched | newly_touched;
        PLANE(kClaimedPlane, word) = 0;
    }

    uint awake = touched | newly_touched | stale | newly_stale | woken;
    uint tasks = 0;
    UNROLL(shift, 8) {
        uint after = planes[shift] | woken;
        awake |= after;
        if (shift == args.shift && !stalled) {
            tasks = after;
            after = 0;
        }
        if (after != planes[shift]) PLANE(shift, word) = after;
    }
    if (awake != 0) STATE.status.awake_sequence = args.world.sequence;
    return tasks;
}

void note_scan() {
    bool is_busy = (TABLE(kUnlevelAt) | TABLE(kReshapedAt)) != 0, flows = STATE.status.flow_bricks != 0,
         stalled = is_stalled();
    if (!stalled) STATE.status.scanned_sequence = args.world.sequence;
    if (is_busy || flows || stalled) STATE.status.awake_sequence = args.world.sequence;
    if (flows) require_flow();
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (word == 0) note_scan();
    list_bricks(word, word < args.plane_words ? plan_word(word) : 0, kTaskList, args.items,
                kTasksInProbeGroup);
}
