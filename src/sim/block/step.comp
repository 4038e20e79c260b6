#version 460
// One tick. 64 invocations take a few tasks in turn, and each permutes its own block in place. Blocks never
// overlap, so cells need no atomics and no second buffer.
#include "sim/tick.glsl"
#include "sim/block/block.glsl"
layout(local_size_x = 64) in;

shared uint shared_rules[256];
shared bool changed[kMaxTasksInGroup];
#include "sim/block/group_tasks.glsl"
#include "sim/block/flips.glsl"
#include "sim/block/step_events.glsl"

// Changes the rules of cells that may not move as their material does. `states` is the OR of the block's
// cells.
void restrain(uint mine, ivec3 first, int flags, uint states) {
    if ((flags & kNearField) != 0) {
        uint own[8];
        UNROLL(i, 8) own[i] = holds[mine][corner_holding(first + corner(i))];
        hold_liquid(own);
    } else if ((states & kCovered) != 0) {
        // Liquid that a body covers waits for its flow field. Else it would run out at the body's other side.
        UNROLL(i, 8) {
            if ((cells[i] & kCovered) != 0 && is_liquid(rules[i]))
                rules[i] = rules[i] & ~(255u | kMobilityBits | kStirs) | kWallRule;
        }
    }
}

// Returns false if the block is all of one material that is at rest by itself. `vacated` gets the cells that
// settled powder has left.
bool step_block(uint mine, ivec4 task, uint lane, inout uint vacated) {
    ivec3 first = block_in_task(lane), low_cell = task.xyz + first;
    // Each cell's address, less its offset in the block.
    Address places[8];
    uint last_corner = corner_holding(first + 1);
    UNROLL(i, 8) places[i] = origins[mine][last_corner & i] + 4 * words_to(first);
#define CELL(i) Words(places[i]).at[words_to(corner(i))]
#define PAIR(i) Pairs(places[i]).at[words_to(corner(i)) / 2]
    bool paired = (args.shift & 1) == 0;
    if (paired) {
        UNROLL(i, 4) {
            uvec2 pair = PAIR(2 * i);
            cells[2 * i] = pair.x;
            cells[2 * i + 1] = pair.y;
        }
    } else {
        UNROLL(i, 8) cells[i] = CELL(i);
    }
    uint roof = has_flag(kNotesCuts) ? read_roof(mine, lane) : 0;

    UNROLL(i, 8) rules[i] = shared_rules[rule_index(cells[i])];
    if (has_flag(kNotesCuts)) note_roofs(mine, lane, roof);
    if ((task.w & kAtWall) != 0) {
        UNROLL(i, 8) rules[i] = in_world(low_cell + corner(i)) ? rules[i] : kWallRule;
    }
    uint states = 0, shared_bits = ~0u;
    UNROLL(i, 8) {
        states |= cells[i];
        shared_bits &= rules[i];
    }
    uint seen = all_rules();
    if ((seen ^ shared_bits | states & (kStateBits | kCovered) | seen & kDecays | may_react(seen, seen)) == 0)
        return false;
    restrain(mine, first, task.w, states);

    uint before[8] = cells;
    bool is_settled[4];
    UNROLL(n, 4) is_settled[n] = both(is_powder(rules[TOP(n)]), (cells[TOP(n)] & kUnsettled) == 0);
    reacted = 0;
    advance_block(low_cell, seen);
    if (reacted != 0) vacated = note_reactions(mine, first);
    UNROLL(n, 4) vacated |= both(is_settled[n], rules[TOP(n)] < kWallRule) ? 1u << TOP(n) : 0;
    if ((states & kUnsettled) != 0 && has_flag(kNotesCuts)) {
        UNROLL(n, 4) {
            int bottom = TOP(n) ^ 2;
            if (both(is_powder(rules[bottom]), (rules[bottom] & kMoved) != 0)) cells[bottom] &= ~kUnsettled;
        }
    }
    uint changes = 0;
    uint flipped = 0;
    UNROLL(i, 8) {
        changes |= before[i] ^ cells[i];
        flipped |= (before[i] == 0) != (cells[i] == 0) ? 1u << mask_bit(corner(i)) : 0;
    }
    if (changes == 0) return true;

    changed[mine] = true;
    note_flips(mine, lane, flipped);
    if (paired) {
        UNROLL(i, 4) {
            uvec2 pair = uvec2(cells[2 * i], cells[2 * i + 1]);
            if (pair != uvec2(before[2 * i], before[2 * i + 1])) PAIR(2 * i) = pair;
        }
    } else {
        UNROLL(i, 8) {
            if (cells[i] != before[i]) CELL(i) = cells[i];
        }
    }
    return true;
}

ivec3 coord_of_task(uint mine) { return coord_of(tasks[mine].xyz >> 3); }

// Eight invocations begin and end each task, one for each of its corners.
void begin_tasks(uint lane, uint count) {
    uint index = group_index() * count + (lane >> 3);
    uint item = lane >> 3 < count && index < STATE.lists[kTaskList].count ? TASK(index) : kNoTask;
    bool stalled = is_stalled();
    UNROLL(i, 4) shared_rules[lane + 64 * i] = rule_of(lane + 64 * i);
    for (uint i = lane; i < kFlipBorder + count * kFlipWords; i += 64) flips[i] = 0;
    roofed[lane] = 0;
    if (lane < kMaxTasksInGroup) {
        tasks[lane].w = 0;
        changed[lane] = false;
    }
    barrier();
    if (item != kNoTask && stalled) keep_awake(unpack_coord(item));
    if (item != kNoTask && !stalled) find_bricks(lane >> 3, lane & 7, item);
    barrier();
}

void main() {
    uint lane = gl_LocalInvocationID.x, count = tasks_in_step_group(STATE.lists[kTaskList].count);
    begin_tasks(lane, count);
    for (uint mine = 0; mine < count; ++mine) {
        ivec4 task = tasks[mine];
        uint vacated = 0;
        bool varied = task.w != 0 && step_block(mine, task, lane, vacated);
        barrier();
        if (has_flag(kNotesCuts)) note_undermining(mine, lane, vacated);
        if (varied && !changed[mine] && has_move()) keep_awake(coord_of_task(mine));
    }
    publish_flips(lane, count);
    if (changed[lane >> 3] && is_stored(entries[lane >> 3][lane & 7]))
        mark_dirty(coord_of_task(lane >> 3) + corner(lane & 7));
}
