#version 460
// One tick. A *team* of 64 invocations takes a few tasks in turn, and each permutes its own block in place.
// Blocks never overlap, so cells need no atomics and no second buffer. Several teams share a workgroup's
// tables, so that shared memory does not limit how many run at once.
#include "sim/tick.glsl"
#include "sim/block/block.glsl"
layout(local_size_x = 64, local_size_y = kTeamsInStepGroup) in;

const uint kMaxTasksInGroup = kTeamsInStepGroup * kMaxTasksInTeam;
// Where the task of one of the team's turns is in shared memory.
uint task_of(uint turn) { return kMaxTasksInTeam * gl_LocalInvocationID.y + turn; }

shared uint shared_rules[256];
shared bool changed[kMaxTasksInGroup];
#include "sim/block/group_tasks.glsl"
#include "sim/block/flips.glsl"
#include "sim/block/step_events.glsl"

// Changes the rules of cells that may not move as their material does. `states` is the OR of the block's
// cells.
void restrain(uint mine, uint lane, ivec4 task, uint states) {
    ivec3 first = block_in_task(lane);
    if ((task.w & kAtWall) != 0 || states >= kWaiting) {
        UNROLL(i, 8)
            rules[i] = cells[i] < kWaiting && in_world(task.xyz + first + corner(i)) ? rules[i] : kWallRule;
    }
    if ((task.w & kNearField) != 0) {
        uint own[8];
        UNROLL(i, 8) own[i] = holds[mine][block_place_of(lane).last_corner & i];
        hold_liquid(own);
    } else if ((states & kCovered) != 0) {
        // Liquid that a body covers waits for its flow field. Else it would run out at the body's other side.
        UNROLL(i, 8) {
            if ((cells[i] & kCovered) != 0 && is_liquid(rules[i]))
                rules[i] = rules[i] & ~(255u | kMobilityBits | kStirs) | kWallRule;
        }
    }
}

// Gives the OR of the block's cells.
uint load_block(uint mine, BlockPlace place) {
    load_cells(mine, place);
    uint states = 0;
    UNROLL(i, 8) {
        rules[i] = shared_rules[cells[i] & kMaterialBits];
        states |= cells[i];
    }
    return states;
}

// Whether the block is all of one material that is at rest by itself.
bool is_plain(uint states) {
    uint seen = all_rules(), in_all = ~0u;
    UNROLL(i, 8) in_all &= rules[i];
    return (seen ^ in_all | states & (kStateBits | kCovered) | seen & kDecays | may_react(seen, seen)) == 0;
}

// Moves the block, and stores it. Gives its cells of settled powder that a reaction has made a fluid.
uint step_block(uint mine, ivec4 task, uint lane, uint states) {
    restrain(mine, lane, task, states);
    uint before[8] = cells;
    reacted = 0;
    advance_block(task.xyz + block_in_task(lane));
    if ((states & kUnsettled) != 0 && has_flag(kNotesCuts)) {
        UNROLL(n, 4) {
            int bottom = TOP(n) ^ 2;
            if (both(is_powder(rules[bottom]), (rules[bottom] & kMoved) != 0)) cells[bottom] &= ~kUnsettled;
        }
    }
    uint changes = 0;
    UNROLL(i, 8) changes |= before[i] ^ cells[i];
    uint flipped = filled_among(before) ^ filled_among(cells);
    // Here, few registers are in use.
    uint melted = reacted != 0 ? note_reactions(mine, block_in_task(lane)) : 0;
    if (changes != 0) {
        changed[mine] = true;
        note_flips(mine, lane, flipped);
        store_cells(mine, block_place_of(lane));
    }
    return melted;
}

ivec3 coord_of_task(uint mine) { return coord_of(tasks[mine].xyz >> 3); }

// Eight invocations begin and end each task, one for each of its corners.
void begin_tasks(uint lane, uint count) {
    uint turn = lane >> 3,
         index = (group_index() * kTeamsInStepGroup + gl_LocalInvocationID.y) * count + turn;
    uint item = turn < count && index < STATE.lists[kTaskList].count ? TASK(index) : kNoTask;
    bool stalled = is_stalled();
    const uint kGroup = 64 * kTeamsInStepGroup;
    for (uint i = gl_LocalInvocationIndex; i < 256; i += kGroup) {
        shared_rules[i] = rule_of(i);
        kinds[i] = kind_of_rule(rule_of(i));
    }
    for (uint i = gl_LocalInvocationIndex; i < flips.length(); i += kGroup) flips[i] = 0;
    roofed[gl_LocalInvocationIndex] = 0;
    if (gl_LocalInvocationID.y == 0) find_block_place(lane);
    if (lane < kMaxTasksInTeam) {
        tasks[task_of(lane)].w = 0;
        changed[task_of(lane)] = false;
    }
    barrier();
    if (item != kNoTask && stalled) keep_awake(unpack_coord(item));
    if (item != kNoTask && !stalled) find_bricks(task_of(turn), lane & 7, item);
    barrier();
}

void end_task(uint mine, uint which) {
    if (changed[mine] && is_stored(entries[mine][which])) mark_dirty(coord_of_task(mine) + corner(which));
}

// A task that has not changed stays awake if it might have.
void keep_if_movable(uint mine, uint lane) {
    restrain(mine, lane, tasks[mine], load_block(mine, block_place_of(lane)));
    if (has_move()) keep_awake(coord_of_task(mine));
}

void main() {
    uint lane = gl_LocalInvocationID.x, count = tasks_in_team(STATE.lists[kTaskList].count);
    begin_tasks(lane, count);
    uint varied = 0;  // A bit for each turn,
    uint melted = 0;  // and a byte.
    SupportBits support = SupportBits(0, 0, 0);
    for (uint turn = 0; turn < count; ++turn) {
        uint mine = task_of(turn);
        ivec4 task = tasks[mine];
        if (task.w == 0) continue;
        BlockPlace place = block_place_of(lane);
        uint roof =
            has_flag(kNotesCuts) ? Words(origins[mine][place.roof_corner] + place.roof_offset).at[0] : 0;
        uint states = load_block(mine, place);
        if (has_flag(kNotesCuts)) note_support(support, turn, roof, states);
        if (is_plain(states)) continue;
        varied |= 1u << turn;
        melted |= step_block(mine, task, lane, states) << 8 * turn;
    }
    share_roofs(support, lane);
    barrier();
    publish_flips(lane, count);
    if (lane >> 3 < count) end_task(task_of(lane >> 3), lane & 7);
    if (has_flag(kNotesCuts)) note_undermining(lane, support.settled, melted);
    for (uint turn = 0; turn < count; ++turn) {
        if (!changed[task_of(turn)] && (varied >> turn & 1) != 0) keep_if_movable(task_of(turn), lane);
    }
}
