#version 460
// Freezes loose cells at the sides of an endless world's window, which are not real walls. A loose cell that
// reaches a side *waits* there (kWaiting) and acts as a wall, and so does whatever runs into it, so nothing
// heaps up. A workgroup owns a listed brick, and an invocation a column. Cells are marked in one pass and
// committed in a second, so that the order of the bricks does not matter.
#include "sim/tick.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

bool waits_at(ivec3 cell) { return !in_world(cell) || (cell_at(cell) & kWaiting) != 0; }

bool must_wait(ivec3 cell, uint value, bool over_waiting) {
    uint rule = rule_of(value);
    if ((rule & kStirs) != 0 ? (value & kStateBits) == 0 : (rule & kMobilityBits) == 0 || value == 0)
        return false;
    if (over_waiting) return true;
    // A powder goes sideways only to fall.
    if ((rule & kStirs) == 0)
        return !in_box(cell, args.world.min + ivec3(1, 0, 1), args.world.max - ivec3(1, 0, 1));
    bool blocked = (rule & kGas) != 0 && waits_at(cell + ivec3(0, 1, 0));
    UNROLL(i, 4) blocked = blocked || waits_at(cell + ivec3(i == 0, 0, i == 1) - ivec3(i == 2, 0, i == 3));
    return blocked;
}

void main() {
    if (group_index() >= STATE.lists[0].count) return;
    ivec3 coord = unpack_coord(TASK(group_index())),
          cell = brick_of(coord) * 8 + ivec3(gl_LocalInvocationID.xzy);
    uint entry = entry_at(cell >> 3);
    if (!is_stored(entry)) return;
    Words cells = Words(slot_address(slot_of(entry)));
    bool over_waiting = waits_at(cell - ivec3(0, 1, 0)), changed = false;
    for (int y = 0; y < 8; ++y, ++cell.y) {
        uint old = cells.at[index_in_brick(cell)], value = old;
        // Other cells, such as turf, have their own use for the state.
        bool loose = rule_of(old & kMaterialBits) != kWallRule;
        if (has_flag(kThaw)) {
            value &= ~kWaiting;
        } else if (has_flag(kCommit)) {
            if (loose && (value & kAboutToWait) != 0) value ^= kAboutToWait | kWaiting;
        } else if (must_wait(cell, old, over_waiting)) {
            value |= kAboutToWait;
        }
        over_waiting = loose && (value & (kWaiting | kAboutToWait)) != 0;
        if (value != old) cells.at[index_in_brick(cell)] = value;
        changed = changed || value != old;
    }
    if (!changed) return;
    TABLE(kAnyWaitAt) = 1;
    mark_dirty(coord);
    bump_versions(coord);
}
