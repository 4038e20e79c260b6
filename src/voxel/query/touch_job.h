#pragma once

#include <scree/cell.h>

#include "voxel/job.h"

namespace scree {

/// The materials other than air in each box. There must be at least one.
[[nodiscard]] std::shared_ptr<JobFor<std::vector<MaterialSet>>> touch_job(std::vector<Box> boxes);

}  // namespace scree
