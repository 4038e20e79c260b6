#version 460
// Classifies the listed tasks, one for each invocation, from their brick entries. A task that plainly has no
// move is dropped. One that would need pool slots to move goes on the probe list. An invocation changes only
// its own item of the task list.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;

void main() {
    uint index = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    uint count = STATE.lists[kTaskList].count;
    if (index >= count) return;
    if (index == 0) {
        uint groups = (count - 1) / tasks_in_step_group(count) + 1;
        STATE.lists[kStepList].groups = uvec3(min(groups, kListRow), (groups + kListRow - 1) / kListRow, 1);
    }
    ivec3 task = unpack_coord(ITEM(kTaskList, index));
    // Clear the dirty bits: plan.comp has read them, and every word with one set holds a listed task.
    Words(STATE.dirty).at[coord_word(task)] = 0;

    uint entries[8];
    UNROLL(i, 8) entries[i] = reached_entry(task, i);
    bool varied = false;
    uint open = kWallCell;
    UNROLL(i, 8) {
        if (is_stored(entries[i])) varied = true;
        if (!is_open(entries[i])) continue;
        if (open != kWallCell && open != entries[i]) varied = true;
        open = entries[i];
    }
    uint rule = rule_of(open);
    if (!varied && may_react(rule, rule) == 0 && !is_restless(open, rule)) {
        ITEM(kTaskList, index) = kNoTask;
        return;
    }
    if (open != kWallCell || has_flag(kProbeOnly)) ITEM(kProbeList, append(kProbeList, 1, 1)) = index;
}
