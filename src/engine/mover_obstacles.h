#pragma once

#include "physics/physics_world.h"
#include "sim/obstacles/obstacles.h"

namespace scree {

/// What the bodies are to the cells of the next tick, and then the player and the characters within `bounds`.
[[nodiscard]] std::vector<Obstacle> obstacles_of(const physics::PhysicsWorld& movers, const Box& bounds);

}  // namespace scree
