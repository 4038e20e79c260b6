// An *obstacle* is something solid that is not in the grid: a body, a character or smooth terrain. For the
// length of one tick it is *stamped* into the air that it covers, as cells of kObstacleState. So the rules
// hold loose cells back and burn a body with no code of their own, and nothing outside the tick ever sees
// those cells.
#ifndef SCREE_SIM_OBSTACLE_ARGS_H
#define SCREE_SIM_OBSTACLE_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

/// An obstacle's own coordinates have this many bits of fraction.
SCREE_CONSTANT int kObstacleBits = 16;
SCREE_CONSTANT uint kObstacleCovers = 1;
SCREE_CONSTANT uint kObstacleWakes = 2;      ///< It has just come to this place, or left it.
SCREE_CONSTANT uint kObstacleDisplaces = 4;  ///< A body that is awake. The liquid that it overlaps has to go.
/// It moves fast near liquid, and so also covers all that it will pass over until the next tick. See
/// sweeping.glsl.
SCREE_CONSTANT uint kObstacleSweeps = 8;
// The next two are set only with kObstacleSweeps.
SCREE_CONSTANT uint kObstacleIsHollow = 16;  ///< Such as a hull.
SCREE_CONSTANT uint kObstacleEjects = 32;    ///< All liquid that it covers is put out at its sides.
/// In an obstacle's grid, a cell of a hollow that is being bailed. It keeps out liquid, but not a cargo of
/// powder.
SCREE_CONSTANT uint kPlugMaterial = 255;

struct PackedObstacle {
    /// A word for each brick, and then the stored bricks, with a byte of material for each cell. A word below
    /// 256 is the material of a whole brick, and any other is 256 more than the index of its first word. If
    /// 0, the obstacle is an upright cylinder that fills `size`.
    Address grid;
    ivec3 size;         ///< In its own coordinates, which start at 0.
    ivec3 first_brick;  ///< These two are the world's bricks around it.
    ivec3 end_brick;
    ivec3 anchor;  ///< A cell of the world near it,
    ivec3 origin;  ///< and that cell's center in its own coordinates.
    ivec3 step_x;  ///< What a step in the world adds to its own coordinates.
    ivec3 step_y;
    ivec3 step_z;
    uint flags;
    ivec3 velocity;  ///< If it sweeps: that of its point at `anchor`, in the world's axes and in a tick,
    ivec3 spin;      ///< and its angular velocity. Both have kObstacleBits of fraction.
    ivec3 padding;
};
SCREE_CHECK_SIZE(PackedObstacle, 144)

/// The center of a world's cell, in the obstacle's own coordinates.
SCREE_FUNCTION ivec3 obstacle_point(PackedObstacle obstacle, ivec3 cell) {
    const ivec3 offset = cell - obstacle.anchor;
    return obstacle.origin + obstacle.step_x * offset.x + obstacle.step_y * offset.y +
           obstacle.step_z * offset.z;
}

SCREE_SHARED_END

#endif
