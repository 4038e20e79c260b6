// Between the GPU and the search for support.
#pragma once

#include "sim/support/support_search.h"
#include "voxel/edit/cut_list.h"

namespace scree {

/// Adds to `cuts`, in no fixed order.
void add_cuts(const CutRecords& records, std::vector<Cut>& cuts);
/// Sorts them, and merges those of one brick.
void normalize_cuts(std::vector<Cut>& cuts);

/// Gives a host buffer with the 64 SupportBricks of each region.
std::shared_ptr<JobFor<std::shared_ptr<const gpu::Buffer>>> read_support_job(std::vector<Int3> regions);

}  // namespace scree
