#version 460
// A workgroup finds out whether one task has a move, without making it; each invocation reads one block. If
// so, the task's uniform bricks are listed to get a pool slot. So only bricks next to real activity ever get
// a slot.
#include "sim/tick.glsl"
#include "sim/block/block.glsl"
layout(local_size_x = 64) in;

shared uint entries[8];
shared uint holds[8];
shared bool found;

void main() {
    if (group_index() >= STATE.lists[kProbeList].count) return;
    uint lane = gl_LocalInvocationID.x;
    uint index = ITEM(kProbeList, group_index());
    ivec3 task = unpack_coord(ITEM(kTaskList, index));
    if (lane < 8) entries[lane] = reached_entry(task, lane);
    if (lane < 8) holds[lane] = reached_hold(task, lane);
    if (lane == 0) found = has_flag(kNoSleep);
    barrier();

    uint own[8];
    UNROLL(i, 8) {
        ivec3 at = block_in_task(lane) + corner(i);
        uint entry = entries[(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)];
        cells[i] = in_world(brick_of(task) * 8 + at) ? cell_in(entry, at) : kWallCell;
        rules[i] = rule_of(cells[i]);
        own[i] = holds[(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)];
    }
    hold_liquid(own);
    if (has_move()) found = true;
    barrier();

    if (has_flag(kProbeOnly)) {
        if (lane == 0 && found) keep_awake(task);
    } else if (!found) {
        if (lane == 0) ITEM(kTaskList, index) = kNoTask;
    } else if (lane < 8 && is_open(entries[lane])) {
        claim_brick(task + corner(lane));
    }
}
