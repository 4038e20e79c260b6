// The queries that work on any channel.
#pragma once

#include <scree/world.h>

#include "voxel/job.h"

namespace scree {

using RayHits = std::vector<std::optional<Hit>>;

/// Counts the part of `box` that is in the world when the job's turn comes.
std::shared_ptr<JobFor<Census>> count_job(const Box& box, uint32_t channel = kCellChannel);
/// The cells of these bricks, which must be in the world.
std::shared_ptr<JobFor<std::vector<Brick>>> bricks_job(std::vector<Int3> bricks);
std::shared_ptr<JobFor<Snapshot>> snapshot_job(uint32_t channel = kCellChannel);
/// `bounds` are the world's. Fails for a ray that is not valid.
Result<std::shared_ptr<JobFor<std::vector<std::optional<Hit>>>>> cast_job(std::span<const Ray> rays,
                                                                          const Box& bounds,
                                                                          const MaterialSet& hits);

}  // namespace scree
