#pragma once

#include <vector>

#include "voxel/edit/cut_args.h"
#include "voxel/job.h"

namespace scree {

using CutRecords = std::vector<CutRecord>;

/// Where one step's kernel writes its CutRecords; see cuts.glsl. One that is default-constructed takes none.
class CutList {
public:
    /// With room for a change to that many bricks.
    [[nodiscard]] static Result<CutList> create(WorldStore& store, uint64_t bricks);

    [[nodiscard]] Address address() const { return buffer_ ? buffer_.address() : 0; }
    /// Follows the kernel, which must have started with clear lists.
    void record_end(Step& step) const;
    /// Once the step has finished. Their order is not fixed.
    void append_to(CutRecords& records) const;

private:
    gpu::Buffer buffer_;
};

}  // namespace scree
