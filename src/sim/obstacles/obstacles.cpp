#include "sim/obstacles/obstacles.h"

#include <scree/limits.h>

#include "core/for_each.h"
#include "core/try.h"
#include "core/work_sharing.h"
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
    const bool is_near = std::abs(center.x) < kMaxCoordinate && std::abs(center.y) < kMaxCoordinate &&
                         std::abs(center.z) < kMaxCoordinate;
    if (!is_near) return {};
    const Rotation back = obstacle.rotation.inverse();
    const std::array steps{back * Vec3{1, 0, 0}, back * Vec3{0, 1, 0}, back * Vec3{0, 0, 1}};
    Vec3 reach;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = max(steps[axis], -steps[axis]);
        reach[axis] = dot(along, filled_high - filled_low) / 2;
    }
    const Int3 anchor = rounded_down(center);
    const Obstacle::Sweep sweep = obstacle.sweep.value_or(Obstacle::Sweep{});
    const Vec3 velocity =
        sweep.velocity + cross(sweep.spin, to_vec3(anchor) + Vec3{0.5, 0.5, 0.5} - obstacle.origin);
    if (obstacle.sweep) reach = reach + Vec3{1, 1, 1} * (length(sweep.spin) * length(reach));
    const Box bricks = bricks_of({rounded_down(center - reach + min(velocity, Vec3{})),
                                  rounded_down(center + reach + max(velocity, Vec3{})) + Int3{1, 1, 1}});
    return {
        .size = to_obstacle_units(size),
        .first_brick = bricks.min,
        .end_brick = bricks.max,
        .anchor = anchor,
        .origin = to_obstacle_units(back * (to_vec3(anchor) + Vec3{0.5, 0.5, 0.5} - obstacle.origin) - low),
        .step_x = to_obstacle_units(steps[0]),
        .step_y = to_obstacle_units(steps[1]),
        .step_z = to_obstacle_units(steps[2]),
        .flags = kObstacleCovers | (obstacle.displaces ? kObstacleDisplaces : 0) |
                 (obstacle.sweep ? kObstacleSweeps : 0) | (sweep.is_hollow ? kObstacleIsHollow : 0) |
                 (sweep.ejects ? kObstacleEjects : 0),
        .velocity = to_obstacle_units(velocity),
        .spin = to_obstacle_units(sweep.spin)};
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

Result<> ObstacleSet::upload_grids(Step& step) const {
    std::map<Grid*, uint64_t> offsets;
    std::vector<Grid*> fresh;
    for (const std::shared_ptr<Grid>& grid : grids_->grids) {
        if (!grid->buffer && offsets.try_emplace(grid.get()).second) fresh.push_back(grid.get());
    }
    std::vector<std::vector<uint32_t>> packed(fresh.size());
    for_each_chunk(fresh.size(), 1, sharing_threads(), [&](size_t i, size_t, size_t) {
        packed[i] = material_words(fresh[i]->model->cells, fresh[i]->cells);
    });
    std::vector<uint32_t> words;
    for (size_t i = 0; i < fresh.size(); ++i) {
        offsets[fresh[i]] = words.size() * sizeof(uint32_t);
        words.insert(words.end(), packed[i].begin(), packed[i].end());
    }
    if (!words.empty()) {
        SCREE_ASSIGN(gpu::Buffer buffer, step.store.context().allocate(words.size() * sizeof(uint32_t),
                                                                       gpu::Memory::kDevice, "bodies"));
        step.commands.write(buffer, 0, std::as_bytes(std::span(words)));
        const auto shared = std::make_shared<const gpu::Buffer>(std::move(buffer));
        for (const auto& [grid, offset] : offsets) {
            grid->buffer = shared;
            grid->address = shared->address() + offset;
        }
    }
    for (const std::shared_ptr<Grid>& grid : grids_->grids) grids_->addresses.push_back(grid->address);
    return {};
}

Result<> ObstacleSet::upload(Step& step, const gpu::Buffer& list) const {
    if (grids_->addresses.empty()) SCREE_TRY(upload_grids(step));
    for (size_t i = 0; i < grids_->addresses.size(); ++i) packed_[i].grid = grids_->addresses[i];
    step.commands.write(list, 0, std::as_bytes(std::span(packed_)));
    return {};
}

std::vector<Int3> ObstacleSet::model_cells(size_t index, Int3 cell) const {
    if (model_of(index) == nullptr) return {};
    const Obstacle& obstacle = obstacles_[index];
    const Int3 point = obstacle_point(packed_[index], cell);
    const Int3 sampled = grids_->grids[index]->cells.min +
                         Int3{point.x >> kObstacleBits, point.y >> kObstacleBits, point.z >> kObstacleBits};
    std::vector<Int3> cells;
    for_each_in({sampled - Int3{1, 1, 1}, sampled + Int3{2, 2, 2}}, [&](Int3 own) {
        if (own == sampled ||
            rounded_down(obstacle.origin + obstacle.rotation * (to_vec3(own) + Vec3{0.5, 0.5, 0.5})) == cell)
            cells.push_back(own);
    });
    return cells;
}

PackedObstacle ObstacleSet::pack(size_t index) const {
    const Obstacle& obstacle = obstacles_[index];
    if (model_of(index) == nullptr) {
        const Vec3 low{-obstacle.radius, 0, -obstacle.radius};
        const Vec3 high{obstacle.radius, obstacle.height, obstacle.radius};
        return pack_obstacle(obstacle, low, high - low, low, high);
    }
    const Grid& grid = *grids_->grids[index];
    return pack_obstacle(obstacle, to_vec3(grid.cells.min), to_vec3(grid.cells.size()),
                         to_vec3(grid.tight.min), to_vec3(grid.tight.max));
}

std::shared_ptr<ObstacleSet::Grid> ObstacleTracker::grid_of(const std::shared_ptr<const Model>& model) {
    // A grid keeps its model, so an address is not reused while its grid lives.
    std::weak_ptr<ObstacleSet::Grid>& known = grids_[model.get()];
    if (auto grid = known.lock()) return grid;
    const Box tight = model->cells.tight_box();
    const Box bricks = bricks_of(tight);
    auto grid = std::make_shared<ObstacleSet::Grid>(
        ObstacleSet::Grid{model, {bricks.min * kBrickEdge, bricks.max * kBrickEdge}, tight});
    known = grid;
    return grid;
}

std::shared_ptr<ObstacleSet::GridList> ObstacleTracker::grids_of(std::span<const Obstacle> obstacles,
                                                                 std::span<const BodyState> bodies) {
    const auto model_of = [&](size_t i) -> const std::shared_ptr<const Model>& {
        return obstacles[i].plugged ? obstacles[i].plugged : bodies[i].model;
    };
    bool all_same = bodies.size() == last_->grids_->models.size();
    for (size_t i = 0; all_same && i < bodies.size(); ++i) all_same = model_of(i).get() == last_->model_of(i);
    if (all_same) return last_->grids_;
    auto list = std::make_shared<ObstacleSet::GridList>();
    for (size_t i = 0; i < bodies.size(); ++i) {
        const bool is_same = list->models.emplace_back(model_of(i).get()) == last_->model_of(i);
        list->grids.push_back(is_same ? last_->grids_->grids[i] : grid_of(model_of(i)));
    }
    if (grids_.size() > 2 * bodies.size())
        std::erase_if(grids_, [](const auto& known) { return known.second.expired(); });
    return list;
}

std::shared_ptr<const ObstacleSet> ObstacleTracker::next(std::vector<Obstacle> obstacles,
                                                         std::span<const BodyState> bodies) {
    constexpr size_t kObstaclesPerChunk = 64;
    const ObstacleSet& last = *last_;
    const auto set = std::make_shared<ObstacleSet>();
    set->grids_ = grids_of(obstacles, bodies);
    if (!last.wakes_ && unwoken_.empty() && set->grids_ == last.grids_ && obstacles == last.obstacles_)
        return obstacles.empty() ? nullptr : last_;
    set->obstacles_ = std::move(obstacles);
    const size_t count = set->obstacles_.size();
    std::vector<PackedObstacle>& packed = set->packed_;
    packed.reserve(count + last.obstacles_.size() + unwoken_.size());
    packed.resize(count);
    const auto stays = [&](size_t i) {
        return i < std::min(count, last.obstacles_.size()) && set->obstacles_[i] == last.obstacles_[i] &&
               set->model_of(i) == last.model_of(i);
    };
    for_each_chunk(count, kObstaclesPerChunk, sharing_threads(), [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            packed[i] = set->pack(i);
            if (!stays(i)) packed[i].flags |= kObstacleWakes;
        }
    });
    for (const PackedObstacle& one : packed) {
        set->max_pairs_ += Box{one.first_brick, one.end_brick}.volume();
        set->sweeps_ = set->sweeps_ || (one.flags & kObstacleSweeps) != 0;
    }
    for (const PackedObstacle& place : std::exchange(unwoken_, {}))
        packed.emplace_back(place).flags = kObstacleWakes;
    for (size_t i = 0; i < last.obstacles_.size(); ++i) {
        if (!stays(i)) packed.emplace_back(last.packed_[i]).flags = kObstacleWakes;
    }
    set->wakes_ = std::ranges::any_of(
        packed, [](const PackedObstacle& one) { return (one.flags & kObstacleWakes) != 0; });
    last_ = set;
    return packed.empty() ? nullptr : set;
}

void ObstacleTracker::note_skipped(const ObstacleSet& set) {
    std::ranges::copy_if(set.packed_, std::back_inserter(unwoken_),
                         [](const PackedObstacle& one) { return (one.flags & kObstacleWakes) != 0; });
}

}  // namespace scree
