#version 460
// Only settled powder holds a solid. A grain cannot slide in under one, so the only other powder that is ever
// there is what was passing when a reaction made the solid. This marks such grains, so that nothing falls
// when they go on. A workgroup takes one brick that has gained a solid, and an invocation one column of it.
#include "sim/tick.glsl"
#include "voxel/columns.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

const int kDeepestSearch = 64;

bool is_settled(ivec3 cell) {
    for (int depth = 0; depth < kDeepestSearch && in_world(cell); ++depth, --cell.y) {
        uint rule = rule_of(cell_at(cell));
        if (!is_powder(rule)) return rule >= kWallRule;
    }
    return true;
}

void main() {
    if (group_index() >= EXTRAS.hardened.count) return;
    ivec3 coord = unpack_coord(STORED_BRICK(group_index()));
    if (gl_LocalInvocationIndex == 0) unmark(EXTRAS.hardened_plane, coord);
    ivec3 foot = brick_of(coord) * 8 + ivec3(gl_LocalInvocationID.xzy);
    if (!in_world(ivec3(foot.x, args.world.min.y, foot.z))) return;
    uint cells[8], solids = 0, grains = 1;
    read_brick_column(foot, cells);
    UNROLL(y, 8) {
        uint rule = rule_of(cells[y]);
        solids |= (uint(is_solid(rule)) & uint(cells[y] < kWaiting) & uint(!is_obstacle(cells[y]))) << y;
        grains |= uint(is_powder(rule)) << y + 1;
    }
    for (uint rest = solids & grains & column_in_world(foot); rest != 0; rest &= rest - 1) {
        ivec3 below = foot + ivec3(0, findLSB(rest) - 1, 0);
        if (!in_world(below)) continue;
        uint entry = entry_at(below >> 3), grain = cell_in(entry, below);
        if (!is_stored(entry) || !is_powder(rule_of(grain)) || (grain & kUnsettled) != 0 || is_settled(below))
            continue;
        Words(slot_address(slot_of(entry))).at[index_in_brick(below)] = grain | kUnsettled;
        mark_dirty(coord_of(below >> 3));
    }
}
