#version 460
// Wakes the tasks that reach a dirty brick, and lists those that are awake for this tick's shift. They are
// put to sleep as they are listed; a later kernel wakes each again if it has a move. An invocation owns one
// word of each plane.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

uint dirty_tasks(uint word, ivec3 first) {
    Words dirty = Words(STATE.dirty);
    uint tasks = 0;
    UNROLL(i, 4) {
        uint row = word + args.world.row_words * ((i & 1) + coord_counts().y * (i >> 1));
        tasks |= dirty.at[row] | dirty.at[row] >> 1;
        if (first.x + 32 < coord_counts().x) tasks |= dirty.at[row + 1] << 31;
    }
    return tasks;
}

// A brick's pieces depend on its own cells, and on those beside and above it.
uint stale_bricks(uint word, ivec3 first) {
    if (first.y == 0 || first.z == 0) return 0;
    Words dirty = Words(STATE.dirty);
    uint layer = args.world.row_words * coord_counts().y;
    uint bricks = dirty.at[word] | dirty.at[word] << 1 | dirty.at[word] >> 1;
    if (first.x > 0) bricks |= dirty.at[word - 1] >> 31;
    if (first.x + 32 < coord_counts().x) bricks |= dirty.at[word + 1] << 31;
    bricks |= dirty.at[word + args.world.row_words] | dirty.at[word - layer] | dirty.at[word + layer];
    return has_flag(kNoSleep) ? ~0u : bricks;
}

uint plan_word(uint word) {
    ivec3 first = first_coord_in(word);
    if (any(greaterThan(first, brick_counts()))) return 0;
    uint woken = dirty_tasks(word, first);
    if (woken != 0) STATE.status.changed_tick = args.tick;
    uint in_row = first.x + 31 <= brick_counts().x ? ~0u : (2u << brick_counts().x - first.x) - 1;
    if (has_flag(kNoSleep | kWakesAll)) woken = in_row;

    uint stale = PLANE(kStalePlane, word);
    uint newly_stale = stale_bricks(word, first) & in_row & (first.x == 0 ? ~1u : ~0u) & ~stale;
    if (newly_stale != 0) PLANE(kStalePlane, word) = stale | newly_stale;

    uint touched = PLANE(kTouchedPlane, word);
    uint newly_touched = Words(STATE.dirty).at[word] | PLANE(kClaimedPlane, word);
    if (newly_touched != 0) {
        PLANE(kTouchedPlane, word) = touched | newly_touched;
        PLANE(kClaimedPlane, word) = 0;
    }

    uint awake = touched | newly_touched | stale | newly_stale | woken;
    uint tasks = 0;
    UNROLL(shift, 8) {
        uint before = PLANE(shift, word);
        uint after = before | woken;
        awake |= after;
        if (shift == args.shift && !is_stalled()) {
            tasks = after;
            after = 0;
        }
        if (after != before) PLANE(shift, word) = after;
    }
    if (awake != 0) STATE.status.awake_sequence = args.world.sequence;
    return tasks;
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (word == 0 && !is_stalled()) STATE.status.scanned_sequence = args.world.sequence;
    if (word == 0 &&
        ((TABLE(kUnlevelAt) | TABLE(kReshapedAt) | STATE.status.flow_bricks) != 0 || is_stalled()))
        STATE.status.awake_sequence = args.world.sequence;
    if (word == 0 && STATE.status.flow_bricks != 0) require_flow();
    list_bricks(word, word < args.plane_words ? plan_word(word) : 0, kTaskList, kTaskList, kBitmapGroup);
}
