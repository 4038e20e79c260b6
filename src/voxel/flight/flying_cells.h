#pragma once

#include <scree/world.h>

#include "voxel/flight/flight_args.h"
#include "voxel/job.h"

namespace scree {

class Queue;

/// A world's list of flying cells on the GPU. It takes no memory until the first may be thrown.
class FlyingCells {
public:
    explicit FlyingCells(const Box& bounds);

    /// Kernels throw no cells that could take the count past this, and leave them in the grid instead. It
    /// follows from the world's size alone.
    [[nodiscard]] uint32_t limit() const { return limit_; }
    /// Call it in each step that may throw cells, before it does.
    Result<> allocate(Step& step);
    /// The same for an edit or a launch, whose cells `may_have_any` then expects.
    Result<> allocate_for_throw(Step& step);
    /// Until then, there are none.
    [[nodiscard]] bool allocated() const { return capacity_ > 0; }
    /// There are never more than this.
    [[nodiscard]] uint32_t capacity() const { return capacity_; }
    /// Whether any may be in flight after the steps that have been recorded. It does not wait. Those that an
    /// obstacle throws count only once their tick has finished, since any tick with obstacles might throw.
    [[nodiscard]] bool may_have_any(const Queue& queue) const;
    /// Room for a second list, which a tick uses while it moves them.
    [[nodiscard]] Address scratch() const {
        return buffer_.address() + uint64_t{capacity_} * sizeof(PackedFlyer);
    }
    /// For a kernel that shares them out among its invocations.
    [[nodiscard]] static gpu::Groups groups(WorldStore& store);

    /// Gives them sorted.
    [[nodiscard]] static std::shared_ptr<JobFor<std::vector<PackedFlyer>>> read_job();
    /// Adds these, even past the limit. With `replaces`, it first removes all others. `finished` is as for
    /// make_job.
    [[nodiscard]] static std::shared_ptr<JobFor<void>> launch_job(
        std::vector<PackedFlyer> flyers, bool replaces, std::function<void(const Result<>&)> finished = {});

private:
    class ReadJob;
    class LaunchJob;

    uint32_t limit_;
    uint32_t capacity_ = 0;
    uint32_t launching_ = 0;          ///< By the jobs that have been recorded, and have not finished.
    uint64_t throwing_sequence_ = 0;  ///< The last step that called allocate_for_throw().
    gpu::Buffer buffer_;
};

/// `velocity` is in cells a second. The position is moved into `bounds`.
PackedFlyer pack_flyer(const FlyingCell& cell, const Box& bounds);
FlyingCell unpack_flyer(const PackedFlyer& flyer);

}  // namespace scree
