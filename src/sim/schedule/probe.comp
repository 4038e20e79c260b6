#version 460
// Drops the listed tasks that have no move, before they cost a pool slot. First an invocation classifies one
// task by its brick entries. Those that would need slots are then probed, by an invocation for each block: if
// one has a move, the task's uniform bricks are listed to get a slot. So only bricks next to real activity
// ever get one.
#include "sim/tick.glsl"
#include "sim/block/block.glsl"
const uint kAtOnce = 4;
layout(local_size_x = 64 * kAtOnce) in;

// The tasks to be probed.
shared uint count;
shared uint indices[kTasksInProbeGroup];
shared ivec3 tasks[kTasksInProbeGroup];
shared uint entries[kTasksInProbeGroup][8];
shared uint holds[kTasksInProbeGroup][8];
shared bool found[kTasksInProbeGroup];

void classify_task(uint index) {
    uint listed = STATE.lists[kTaskList].count;
    if (index >= listed) return;
    if (index == 0) {
        uint groups = (listed - 1) / (kTeamsInStepGroup * tasks_in_team(listed)) + 1;
        STATE.lists[kStepList].groups = uvec3(min(groups, kListRow), (groups + kListRow - 1) / kListRow, 1);
    }
    ivec3 task = unpack_coord(TASK(index));
    uint reached[8];
    UNROLL(i, 8) reached[i] = reached_entry(task, i);
    // Clear the dirty bits: plan.comp has read them, and every word with one set holds a listed task.
    Words(STATE.dirty).at[coord_word(task)] = 0;

    bool varied = false;
    uint open = kWallCell;
    UNROLL(i, 8) {
        if (is_stored(reached[i])) varied = true;
        if (!is_open(reached[i])) continue;
        if (open != kWallCell && open != reached[i]) varied = true;
        open = reached[i];
    }
    uint rule = rule_of(open);
    if (!varied && may_react(rule, rule) == 0 && !is_restless(open, rule)) {
        TASK(index) = kNoTask;
    } else if (open != kWallCell || has_flag(kProbeOnly)) {
        uint mine = atomicAdd(count, 1);
        indices[mine] = index;
        tasks[mine] = task;
        found[mine] = has_flag(kNoSleep);
        UNROLL(i, 8) entries[mine][i] = reached[i];
    }
}

void probe_block(uint mine, uint lane) {
    uint own[8];
    UNROLL(i, 8) {
        ivec3 at = block_in_task(lane) + corner(i);
        uint cell = cell_in(entries[mine][corner_holding(at)], at);
        cells[i] = in_world(brick_of(tasks[mine]) * 8 + at) ? cell : kWallCell;
        own[i] = holds[mine][corner_holding(at)];
    }
    UNROLL(i, 8) rules[i] = rule_of(cells[i]);
    hold_liquid(own);
    if (has_move()) found[mine] = true;
}

void conclude(uint mine, uint which) {
    if (has_flag(kProbeOnly)) {
        if (which == 0 && found[mine]) keep_awake(tasks[mine]);
    } else if (!found[mine]) {
        if (which == 0) TASK(indices[mine]) = kNoTask;
    } else if (is_open(entries[mine][which])) {
        claim_brick(tasks[mine] + corner(which));
    }
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0) count = 0;
    barrier();
    if (lane < kTasksInProbeGroup) classify_task(group_index() * kTasksInProbeGroup + lane);
    barrier();
    for (uint i = lane; i < 8 * count; i += 64 * kAtOnce)
        holds[i >> 3][i & 7] = reached_hold(tasks[i >> 3], i & 7);
    barrier();
    for (uint mine = lane / 64; mine < count; mine += kAtOnce) probe_block(mine, lane % 64);
    barrier();
    for (uint i = lane; i < 8 * count; i += 64 * kAtOnce) conclude(i >> 3, i & 7);
}
