// Continuous collision of liquid with moving bodies. The flow field takes some ticks to move the liquid that
// a body covers, and a thin, fast body would have passed over it by then. So such a body also covers its
// *swept volume*, all that it will touch until the next tick, and carries what is still there to its front.
#ifndef SCREE_SIM_SWEEPING_GLSL
#define SCREE_SIM_SWEEPING_GLSL

#include "sim/obstacles/obstacles.glsl"
#include "voxel/flight/flight_args.h"

// Slower parts of a body leave their liquid to the field. They may be about to turn back.
const int kLeastSweepSpeed = kFlightUnit / 8;

int largest_of(ivec3 values) { return max(abs(values.x), max(abs(values.y), abs(values.z))); }

// The obstacle's velocity at a cell, in the units of a flying cell.
ivec3 velocity_at(PackedObstacle obstacle, ivec3 cell) {
    ivec3 arm = cell - obstacle.anchor,
          velocity = obstacle.velocity + obstacle.spin.yzx * arm.zxy - obstacle.spin.zxy * arm.yzx;
    return clamp(velocity / (1 << kObstacleBits - kFlightBits), -kMaxFlightSpeed, kMaxFlightSpeed);
}

// How far a cell of the world moves in the obstacle's own coordinates, in a tick.
ivec3 drift_at(PackedObstacle obstacle, ivec3 cell) {
    ivec3 velocity = velocity_at(obstacle, cell);
    return -(obstacle.step_x * velocity.x + obstacle.step_y * velocity.y + obstacle.step_z * velocity.z) /
           kFlightUnit;
}

// Whether a sweeping obstacle covers the cell, now or within so many ticks.
bool is_swept(PackedObstacle obstacle, ivec3 cell, int ticks) {
    if ((obstacle.flags & kObstacleSweeps) == 0) return false;
    ivec3 point = obstacle_point(obstacle, cell), drift = drift_at(obstacle, cell) * ticks;
    int steps = (largest_of(drift) >> kObstacleBits - 1) + 1;
    for (int i = 0; i <= steps; ++i) {
        if (material_of(obstacle, point + drift * i / steps, true) != 0) return true;
    }
    return false;
}

// The highest number above `least` of an obstacle that sweeps the cell, or 0. Where swept volumes overlap,
// that one wins.
uint last_sweeper(ivec3 cell, uint least) {
    for (uint number = EXTRAS.obstacle_count; number > least; --number) {
        if ((Obstacles(EXTRAS.obstacles).at[number - 1].flags & kObstacleSweeps) == 0) continue;
        PackedObstacle other = Obstacles(EXTRAS.obstacles).at[number - 1];
        if (in_box(cell >> 3, other.first_brick, other.end_brick) && is_swept(other, cell, 1)) return number;
    }
    return 0;
}

// Moves `cell` along `way`, until it is clear of the obstacle with this number for `ticks`. False if that is
// more than `farthest` cells away, or a solid is in between.
bool move_clear(inout ivec3 cell, uint number, ivec3 way, int farthest, int ticks) {
    PackedObstacle obstacle = Obstacles(EXTRAS.obstacles).at[number - 1];
    ivec3 start = cell;
    for (int i = 1; i <= farthest; ++i) {
        ivec3 next = start + (2 * i * way + sign(way) * largest_of(way)) / (2 * largest_of(way));
        // One axis at a time, or it could slip through a diagonal wall.
        UNROLL(axis, 3) {
            cell[axis] = next[axis];
            uint value = cell_or_wall(cell);
            if (is_obstacle(value) ? (value >> 8 & 0xffffu) != number : is_solid(rule_of(value)))
                return false;
        }
        if (!is_swept(obstacle, cell, ticks)) return true;
    }
    return false;
}

// The same along the obstacle's motion. False also where it is slow or thick.
bool move_ahead(inout ivec3 cell, uint number, int ticks) {
    const int kThickest = 6;
    ivec3 velocity = velocity_at(Obstacles(EXTRAS.obstacles).at[number - 1], cell);
    int speed = largest_of(velocity);
    return speed >= kLeastSweepSpeed &&
           move_clear(cell, number, velocity, kThickest + (ticks * speed >> kFlightBits), ticks);
}

#endif
