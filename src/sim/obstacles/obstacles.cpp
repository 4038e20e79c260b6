#include "sim/obstacles/obstacles.h"

#include <scree/limits.h>

#include "core/for_each.h"
#include "core/try.h"
#include "voxel/store.h"

namespace scree {
namespace {

constexpr double kObstacleUnit = 1 << kObstacleBits;

Int3 rounded_down(Vec3 point) {
    // std::floor is a call on plain x86-64, and each body needs two dozen in a tick.
    const auto whole = [](double x) {
        const auto toward_zero = static_cast<int32_t>(x);
        return toward_zero > x ? toward_zero - 1 : toward_zero;
    };
    return {whole(point.x), whole(point.y), whole(point.z)};
}
Int3 to_obstacle_units(Vec3 cells) { return rounded_down(cells * kObstacleUnit + Vec3{0.5, 0.5, 0.5}); }

/// Its own coordinates start at `low`, and it fills no more than from `filled_low` to `filled_high`; all
/// relative to its origin.
PackedObstacle pack_obstacle(const Obstacle& obstacle, Vec3 low, Vec3 size, Vec3 filled_low,
                             Vec3 filled_high) {
    const Vec3 center = obstacle.origin + obstacle.rotation * ((filled_low + filled_high) * 0.5);
    // Farther out there are no cells.
    if (!(std::abs(center.x) < kMaxCoordinate && std::abs(center.y) < kMaxCoordinate &&
          std::abs(center.z) < kMaxCoordinate))
        return {};
    const Rotation back = obstacle.rotation.inverse();
    const std::array steps{back * Vec3{1, 0, 0}, back * Vec3{0, 1, 0}, back * Vec3{0, 0, 1}};
    Vec3 reach;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = max(steps[axis], -steps[axis]);
        reach[axis] = dot(along, filled_high - filled_low) / 2;
    }
    const Box bricks =
        bricks_of({rounded_down(center - reach), rounded_down(center + reach) + Int3{1, 1, 1}});
    const Int3 anchor = rounded_down(center);
    return {
        .size = to_obstacle_units(size),
        .first_brick = bricks.min,
        .end_brick = bricks.max,
        .anchor = anchor,
        .origin = to_obstacle_units(back * (to_vec3(anchor) + Vec3{0.5, 0.5, 0.5} - obstacle.origin) - low),
        .step_x = to_obstacle_units(steps[0]),
        .step_y = to_obstacle_units(steps[1]),
        .step_z = to_obstacle_units(steps[2]),
        .flags = kObstacleCovers};
}

std::vector<uint32_t> material_words(const CellGrid& grid, const Box& cells) {
    const Box bricks = bricks_of(cells);
    std::vector<uint32_t> words(bricks.volume());
    size_t index = 0;
    for_each_in(bricks, [&](Int3 brick) {
        const Brick* stored = grid.stored_brick(brick);
        words[index++] = stored != nullptr ? static_cast<uint32_t>(256 + words.size())
                                           : grid.at(brick * kBrickEdge).material();
        for (size_t i = 0; stored != nullptr && i < stored->size(); i += 4) {
            const auto material = [&](size_t part) {
                return uint32_t{(*stored)[i + part].material()} << 8 * part;
            };
            words.push_back(material(0) | material(1) | material(2) | material(3));
        }
    });
    return words;
}

}  // namespace

Result<gpu::Buffer> ObstacleSet::upload(Step& step) const {
    constexpr const char* kObstaclePurpose = "bodies";
    gpu::Context& context = step.store.context();
    std::vector<PackedObstacle> packed = packed_;
    Result<> outcome;
    SCREE_ASSIGN(gpu::Buffer list, context.allocate(packed.size() * sizeof(PackedObstacle),
                                                    gpu::Memory::kDevice, kObstaclePurpose));
    step.commands.overlap([&] {
        for (size_t i = 0; i < grids_.size() && outcome; ++i) {
            if (!grids_[i]) continue;
            Grid& grid = *grids_[i];
            if (!grid.buffer) {
                const std::vector<uint32_t> words = material_words(obstacles_[i].model->cells, grid.cells);
                Result<gpu::Buffer> buffer =
                    context.allocate(words.size() * sizeof(uint32_t), gpu::Memory::kDevice, kObstaclePurpose);
                if (!buffer) outcome = buffer.error();
                if (buffer)
                    step.commands.write(grid.buffer = std::move(*buffer), 0, std::as_bytes(std::span(words)));
            }
            packed[i].grid = grid.buffer.address();
        }
        step.commands.write(list, 0, std::as_bytes(std::span(packed)));
    });
    SCREE_TRY(outcome);
    return list;
}

std::vector<Int3> ObstacleSet::model_cells(size_t index, Int3 cell) const {
    if (index >= grids_.size() || !grids_[index]) return {};
    const Obstacle& obstacle = obstacles_[index];
    const Int3 point = obstacle_point(packed_[index], cell);
    const Int3 sampled = grids_[index]->cells.min +
                         Int3{point.x >> kObstacleBits, point.y >> kObstacleBits, point.z >> kObstacleBits};
    std::vector<Int3> cells;
    for_each_in({sampled - Int3{1, 1, 1}, sampled + Int3{2, 2, 2}}, [&](Int3 own) {
        if (own == sampled ||
            rounded_down(obstacle.origin + obstacle.rotation * (to_vec3(own) + Vec3{0.5, 0.5, 0.5})) == cell)
            cells.push_back(own);
    });
    return cells;
}

std::shared_ptr<ObstacleSet::Grid> ObstacleTracker::grid_of(const std::shared_ptr<const Model>& model) {
    // A set keeps both its models and their grids, so an address is not reused while its grid lives.
    std::weak_ptr<ObstacleSet::Grid>& known = grids_[model.get()];
    if (auto grid = known.lock()) return grid;
    const Box tight = model->cells.tight_box();
    const Box bricks = bricks_of(tight);
    auto grid = std::make_shared<ObstacleSet::Grid>(
        ObstacleSet::Grid{{bricks.min * kBrickEdge, bricks.max * kBrickEdge}, tight});
    known = grid;
    return grid;
}

std::shared_ptr<const ObstacleSet> ObstacleTracker::next(std::vector<Obstacle> obstacles) {
    const ObstacleSet& last = *last_;
    if (!last.wakes_ && unwoken_.empty() && obstacles == last.obstacles_)
        return obstacles.empty() ? nullptr : last_;
    const auto set = std::make_shared<ObstacleSet>();
    std::vector<PackedObstacle> left = std::exchange(unwoken_, {});
    left.reserve(left.size() + last.obstacles_.size());
    set->packed_.reserve(obstacles.size() + left.capacity());
    set->grids_.reserve(obstacles.size());
    for (size_t i = 0; i < std::max(obstacles.size(), last.obstacles_.size()); ++i) {
        const bool was = i < last.obstacles_.size();
        const bool stays = was && i < obstacles.size() && obstacles[i] == last.obstacles_[i];
        if (was && !stays) left.push_back(last.packed_[i]);
        if (i >= obstacles.size()) continue;
        const Obstacle& obstacle = obstacles[i];
        const auto& grid =
            set->grids_.emplace_back(was && obstacle.model == last.obstacles_[i].model ? last.grids_[i]
                                     : obstacle.model ? grid_of(obstacle.model)
                                                      : nullptr);
        const Vec3 low = grid ? to_vec3(grid->cells.min) : Vec3{-obstacle.radius, 0, -obstacle.radius};
        const Vec3 high =
            grid ? to_vec3(grid->cells.max) : Vec3{obstacle.radius, obstacle.height, obstacle.radius};
        PackedObstacle& packed = set->packed_.emplace_back(
            pack_obstacle(obstacle, low, high - low, grid ? to_vec3(grid->tight.min) : low,
                          grid ? to_vec3(grid->tight.max) : high));
        if (!stays) packed.flags |= kObstacleWakes;
        set->wakes_ = set->wakes_ || !stays;
        set->max_pairs_ += Box{packed.first_brick, packed.end_brick}.volume();
    }
    for (const PackedObstacle& place : left) set->packed_.emplace_back(place).flags = kObstacleWakes;
    set->wakes_ = set->wakes_ || !left.empty();
    set->obstacles_ = std::move(obstacles);
    last_ = set;
    if (grids_.size() > 2 * set->grids_.size())
        std::erase_if(grids_, [](const auto& known) { return known.second.expired(); });
    return set->packed_.empty() ? nullptr : set;
}

void ObstacleTracker::note_skipped(const ObstacleSet& set) {
    std::ranges::copy_if(set.packed_, std::back_inserter(unwoken_),
                         [](const PackedObstacle& one) { return (one.flags & kObstacleWakes) != 0; });
}

}  // namespace scree
