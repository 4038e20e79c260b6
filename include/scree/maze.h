// Module: worldgen
#pragma once

#include <scree/geometry.h>
#include <scree/result.h>

#include <cstdint>
#include <vector>

namespace scree {

/// The layout of a square maze with exactly one way between any two places. It starts at (0, 0, 0).
struct Maze {
    static constexpr int kMostCorridors = 64;
    static constexpr int32_t kPitch = 24;  ///< From one corridor to the next, in cells.
    static constexpr int32_t kWall = 4;    ///< The thickness of walls, floor and roof.
    static constexpr int32_t kHeight = 44;

    Box bounds;
    std::vector<Box> walls;  ///< With the floor.
    Box roof;
    std::vector<Vec3> way;  ///< The middles of its squares, on the floor, from the start to the goal.

    /// The goal is the square that is farthest from the start. A side has at least 2 corridors.
    [[nodiscard]] static Result<Maze> create(uint64_t seed, int corridors = 8);
};

}  // namespace scree
