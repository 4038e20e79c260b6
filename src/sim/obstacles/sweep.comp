#version 460
// A workgroup takes one obstacle and one brick, with an invocation for each row. Liquid that the obstacle
// covers, and would leave behind in the next tick, becomes a drop in front of it. Only covered cells change,
// each for one obstacle, and no decision depends on whether another of them has gone already.
#include "sim/tick.glsl"
#include "sim/obstacles/sweeping.glsl"
#include "voxel/flight/flight.glsl"
#include "core/hash.h"
layout(local_size_x = 64) in;

// With a margin, since the body may speed up.
bool is_left_behind(PackedObstacle obstacle, ivec3 cell) {
    ivec3 point = obstacle_point(obstacle, cell), drift = drift_at(obstacle, cell);
    return material_of(obstacle, point + drift, true) == 0 ||
           material_of(obstacle, point + drift + drift / 4, true) == 0;
}

// Moves a covered cell to where it becomes a drop. False if it stays.
bool find_way_out(PackedObstacle obstacle, uint number, inout ivec3 cell) {
    if ((obstacle.flags & kObstacleEjects) != 0) {
        uint random = hash_cell(cell, args.salt + 8);
        ivec3 way = ivec3(random & 1, 0, ~random & 1) * (int(random & 2) - 1);
        return move_clear(cell, number, way, 2 * largest_of(obstacle.size >> kObstacleBits), 2);
    }
    if (!is_left_behind(obstacle, cell) || !move_ahead(cell, number, 2)) return false;
    // Air in front of a hull's wall may be the inside of the hull.
    return (obstacle.flags & kObstacleIsHollow) == 0 ||
           is_liquid(rule_of(cell_at(cell))) && !is_covered_liquid(cell_at(cell));
}

void main() {
    if (is_stalled() || group_index() >= EXTRAS.pairs.count ||
        EXTRAS.moved_count + EXTRAS.drop_count + EXTRAS.covered_cells > EXTRAS.flight_limit)
        return;
    uvec2 pair = Pairs(EXTRAS.pair_items).at[group_index()];
    if ((pair.y & kDisplacingPair) == 0) return;
    uint number = pair.y & ~kDisplacingPair;
    PackedObstacle obstacle = Obstacles(EXTRAS.obstacles).at[number - 1];
    if ((obstacle.flags & kObstacleSweeps) == 0) return;
    ivec3 brick = brick_of(unpack_coord(pair.x)),
          row = brick * 8 + ivec3(0, gl_LocalInvocationID.x & 7, gl_LocalInvocationID.x >> 3);
    Words cells = Words(slot_address(slot_of(entry_at(brick))));
    for (int x = 0; x < 8; ++x) {
        ivec3 cell = row + ivec3(x, 0, 0), ahead = cell;
        uint value = cells.at[index_in_brick(cell)];
        if (!is_covered_liquid(value) || !is_swept(obstacle, cell, 1) ||
            !find_way_out(obstacle, number, ahead) || last_sweeper(cell, number) != 0)
            continue;
        cells.at[index_in_brick(cell)] = 0;
        throw_cell(PackedFlyer(ahead, value & (kMaterialBits | kColorBits | kCovered),
                               velocity_at(obstacle, cell), kCenterFraction));
        mark_dirty(coord_of(brick));
    }
}
