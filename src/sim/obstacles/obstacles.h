#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/mover_state.h"
#include "sim/obstacles/obstacle_args.h"
#include "voxel/job.h"

namespace scree {

/// The place of a body, or of a character's upright cylinder.
struct Obstacle {
    Vec3 origin;  ///< Where the model's own origin is, or the middle of the cylinder's base.
    Rotation rotation;
    double radius = 0;  ///< These two are a cylinder's.
    double height = 0;
    bool displaces = false;  ///< See kObstacleDisplaces.
    /// See kObstacleSweeps. Both speeds are for one tick, and `velocity` is that of the point at `origin`.
    struct Sweep {
        Vec3 velocity;
        Vec3 spin;
        bool is_hollow = false;
        bool ejects = false;

        friend bool operator==(const Sweep&, const Sweep&) = default;
    };
    std::optional<Sweep> sweep;
    /// If set, it stands in for the body's model. It has kPlugMaterial in the hollows.
    std::shared_ptr<const Model> plugged;

    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// The obstacles of one tick, ready to record.
class ObstacleSet {
public:
    /// With those that have moved away, whose places are only woken.
    [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(packed_.size()); }
    [[nodiscard]] bool wakes() const { return wakes_; }
    [[nodiscard]] bool sweeps() const { return sweeps_; }
    /// The most pairs of an obstacle and a brick.
    [[nodiscard]] uint64_t max_pairs() const { return max_pairs_; }
    /// Uploads the grids that the GPU lacks, and writes the PackedObstacles to `list`, which must hold
    /// count().
    Result<> upload(Step& step, const gpu::Buffer& list) const;
    /// The cells of an obstacle's model that a stamped cell stands for: the one that it was taken from, and
    /// any others whose centers lie in it. So every cell of a turned model has one.
    [[nodiscard]] std::vector<Int3> model_cells(size_t index, Int3 cell) const;

private:
    friend class ObstacleTracker;
    /// A model's materials on the GPU; see PackedObstacle::grid.
    struct Grid {
        std::shared_ptr<const Model> model;
        Box cells;  ///< Whole bricks of the model.
        Box tight;
        /// Null until it is uploaded. Grids that are uploaded together share one, since drivers allocate
        /// slowly.
        std::shared_ptr<const gpu::Buffer> buffer;
        Address address = 0;
    };
    /// Those of the bodies. The sets of many ticks share one list, until a model changes.
    struct GridList {
        std::vector<std::shared_ptr<Grid>> grids;
        std::vector<const Model*> models;  ///< Of each, side by side for a quick comparison.
        std::vector<Address> addresses;    ///< Of each, once all are uploaded.
    };

    [[nodiscard]] const Model* model_of(size_t index) const {
        return index < grids_->models.size() ? grids_->models[index] : nullptr;
    }
    [[nodiscard]] PackedObstacle pack(size_t index) const;
    Result<> upload_grids(Step& step) const;

    std::vector<Obstacle> obstacles_;
    std::shared_ptr<GridList> grids_ = std::make_shared<GridList>();
    mutable std::vector<PackedObstacle> packed_;  ///< upload() fills in their grids' addresses.
    bool wakes_ = false;
    bool sweeps_ = false;
    uint64_t max_pairs_ = 0;
};

/// Knows the obstacles of the last tick, so that cells wake only where something has moved.
class ObstacleTracker {
public:
    /// For the next tick, or the next probe. Null if it has nothing to do with obstacles. The first
    /// `obstacles` are those of `bodies`, and any more are cylinders.
    std::shared_ptr<const ObstacleSet> next(std::vector<Obstacle> obstacles,
                                            std::span<const BodyState> bodies);
    /// Whether next() would give null for no obstacles.
    [[nodiscard]] bool empty() const { return last_->obstacles_.empty() && unwoken_.empty(); }
    /// For a set whose tick did not run, so that the next one wakes what it would have.
    void note_skipped(const ObstacleSet& set);

private:
    std::shared_ptr<ObstacleSet::Grid> grid_of(const std::shared_ptr<const Model>& model);
    std::shared_ptr<ObstacleSet::GridList> grids_of(std::span<const Obstacle> obstacles,
                                                    std::span<const BodyState> bodies);

    std::shared_ptr<const ObstacleSet> last_ = std::make_shared<ObstacleSet>();
    std::vector<PackedObstacle> unwoken_;
    std::map<const Model*, std::weak_ptr<ObstacleSet::Grid>> grids_;
};

}  // namespace scree
