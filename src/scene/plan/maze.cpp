#include "scene/plan/maze.h"

#include <fmt/format.h>
#include <scree/maze.h>

#include <cmath>

namespace scree::scene {

Result<> expand_maze(Plan& plan) {
    if (!plan.maze) return {};
    const MazeKeys& keys = *plan.maze;
    SCREE_ASSIGN(const Maze maze, keys.place.blame(Maze::create(plan.seed.value_or(0), keys.corridors)));
    std::vector<Entry> entries;
    const auto add = [&](const Shape& shape, MaterialId material) {
        entries.push_back({keys.place, Edit{.shape = shape, .material = material}, {}, true});
    };
    constexpr int32_t kUnderRoof = Maze::kHeight - Maze::kWall;
    const Int3 size = maze.bounds.size();
    add(Box{{2, 2, 2}, {size.x - 2, keys.roof ? kUnderRoof + 1 : kUnderRoof - 6, size.z - 2}}, kSoil);
    for (const Box& wall : maze.walls) add(wall, kStone);
    if (keys.roof) add(maze.roof, kStone);

    // The goal hangs at the top of a shaft, out of reach of a jump.
    const Vec3 start = maze.way.front();
    const Vec3 goal = maze.way.back() + Vec3{0, 31, 0};
    for (int height = 6; height < Maze::kHeight; height += 4) {
        add(Sphere{maze.way.back() + Vec3{0, 1, 0} * height, 8}, kAir);
        if (height < 14 || !keys.roof) add(Sphere{start + Vec3{0, 1, 0} * height, 13}, kAir);
    }
    entries.push_back(
        {keys.place, Edit{.shape = Sphere{goal, 2.6}, .material = kLamp, .color = Rgb{90, 255, 190}}});
    plan.lamps.insert(plan.lamps.begin(), Lamp{goal - Vec3{0, 3.5, 0}, {90, 255, 190}, 14});

    plan.entries.insert(plan.entries.begin(), entries.begin(), entries.end());
    if (plan.size && min(*plan.size, size) != size) {
        return plan.size_place.error(
            fmt::format("this maze needs a size of at least [{}, {}, {}]", size.x, size.y, size.z));
    }
    if (!plan.size) plan.size = size;
    if (!plan.player) plan.player = Player{.lamp = true};
    if (!plan.has_spawn) {
        const Vec3 ahead = maze.way[1] - start;
        plan.player->position = start;
        plan.player->yaw = std::atan2(ahead.x, -ahead.z);
        plan.has_spawn = true;
    }
    return {};
}

}  // namespace scree::scene
