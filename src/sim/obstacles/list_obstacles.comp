#version 460
// A workgroup lists the bricks that one body or character may cover, and wakes them if it has moved.
#include "sim/tick.glsl"
#include "sim/obstacles/obstacles.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = 32) in;

// From the cell at (4, 4, 4) of a brick to its farthest.
const int kBrickReach = 7 << kObstacleBits;

void main() {
    if (is_stalled() || group_index() >= EXTRAS.obstacle_count) return;
    PackedObstacle obstacle = Obstacles(EXTRAS.obstacles).at[group_index()];
    ivec3 first = max(obstacle.first_brick, lowest_brick());
    uvec3 size = uvec3(max(min(obstacle.end_brick, lowest_brick() + brick_counts()) - first, 0));
    bool sweeps = (obstacle.flags & kObstacleSweeps) != 0;
    for (uint i = gl_LocalInvocationID.x; i < size.x * size.y * size.z; i += 32) {
        ivec3 brick = first + ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y);
        if (!sweeps && !in_box(obstacle_point(obstacle, brick * 8 + 4), ivec3(-kBrickReach),
                               obstacle.size + kBrickReach))
            continue;
        if ((obstacle.flags & kObstacleWakes) != 0) mark_dirty(coord_of(brick));
        if ((obstacle.flags & kObstacleCovers) != 0)
            cover_brick(coord_of(brick), group_index() + 1,
                        (obstacle.flags & kObstacleDisplaces) != 0 &&
                            (is_held(coord_of(brick)) || !is_in_downpour(brick)));
    }
}
