#pragma once

#include <scree/command.h>

#include "voxel/edit/edit_plan.h"
#include "voxel/query/jobs.h"

namespace scree {

/// What a world's edits and rays go through when there is more in it than cells: an engine, with its bodies.
class WorldOwner {
public:
    WorldOwner() = default;
    WorldOwner(const WorldOwner&) = delete;
    WorldOwner& operator=(const WorldOwner&) = delete;
    virtual ~WorldOwner() = default;

    /// For a change that has passed its checks, just before or after it is queued.
    virtual void note(const Command& command) = 0;
    virtual Ticket<EditReport> edit(EditPlan plan) = 0;
    /// `job` casts the rays at the cells.
    virtual Ticket<RayHits> cast(std::span<const Ray> rays, const MaterialSet& hits,
                                 std::shared_ptr<JobFor<RayHits>> job) = 0;
    /// Whether it wants to know what changes cut off.
    [[nodiscard]] virtual bool wants_cuts() const = 0;
    /// For a change that has just been queued. `cuts` is filled when `done` is.
    virtual void note_cuts(Ticket<> done, std::shared_ptr<const CutRecords> cuts) = 0;
};

}  // namespace scree
