#include <scree/maze.h>

#include <array>
#include <set>

#include "core/for_each.h"
#include "core/hash.h"
#include "core/try.h"

namespace scree {

Result<Maze> Maze::create(uint64_t seed, int corridors) {
    if (corridors < 2 || corridors > kMostCorridors) {
        return fail("a maze has from 2 to {} corridors on a side, not {}", kMostCorridors, corridors);
    }
    const int32_t side = corridors * kPitch + kWall;
    Maze maze{.bounds = {{}, {side, kHeight, side}},
              .walls = {{{}, {side, kWall, side}}},
              .roof = {{0, kHeight - kWall, 0}, {side, kHeight, side}}};

    // A depth-first walk, on a grid whose odd places are squares, opens the places between them.
    const Box grid{{1, 0, 1}, {2 * corridors, 1, 2 * corridors}};
    std::set<std::pair<int, int>> open{{1, 1}};
    std::vector<Int3> trail{{1, 0, 1}};
    std::vector<Int3> longest;
    while (!trail.empty()) {
        std::vector<Int3> ways;
        for (const Int3 way : {Int3{1, 0, 0}, Int3{-1, 0, 0}, Int3{0, 0, 1}, Int3{0, 0, -1}}) {
            const Int3 next = trail.back() + way * 2;
            if (grid.contains(next) && !open.contains({next.x, next.z})) ways.push_back(way);
        }
        if (ways.empty()) {
            if (trail.size() > longest.size()) longest = trail;
            trail.pop_back();
            continue;
        }
        seed = mix64(seed);
        const Int3 way = ways[seed % ways.size()];
        const Int3 door = trail.back() + way;
        trail.push_back(door + way);
        open.insert({{door.x, door.z}, {trail.back().x, trail.back().z}});
    }

    for_each_in({{}, grid.max + Int3{1, 0, 1}}, [&](Int3 at) {
        if ((at.x + at.z) % 2 == 0 || open.contains({at.x, at.z})) return;
        const Int3 low{at.x / 2 * kPitch, 0, at.z / 2 * kPitch};
        maze.walls.push_back(
            {low, low + Int3{at.x % 2 * kPitch + kWall, kHeight - 2, at.z % 2 * kPitch + kWall}});
    });
    for (const Int3 at : longest)
        maze.way.push_back({(at.x * kPitch + kWall) / 2.0, kWall, (at.z * kPitch + kWall) / 2.0});
    return maze;
}

}  // namespace scree
