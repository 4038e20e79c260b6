#include <scree/limits.h>
#include <scree/world.h>

#include "core/try.h"
#include "voxel/flow/flow_layout.h"
#include "voxel/query/query_args.h"
#include "voxel/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

class VelocitiesJob final : public JobFor<std::vector<Vec3>> {
public:
    explicit VelocitiesJob(std::vector<Int3> cells) : cells_(std::move(cells)) {}

    Result<> record(Step& step) override {
        const auto count = static_cast<uint32_t>(cells_.size());
        if (count == 0) return {};
        SCREE_ASSIGN(buffer_,
                     step.store.context().allocate(count * sizeof(Int3), gpu::Memory::kHost, "a read"));
        std::ranges::copy(cells_, buffer_.host<Int3>());
        step.commands.pass("query");
        step.commands.dispatch(voxel_shaders::kReadVelocities,
                               BrickListArgs{step.world, buffer_.address(), buffer_.address(), 0, count},
                               gpu::linear_groups(gpu::divide_up(count, 64)));
        return {};
    }

private:
    Result<std::vector<Vec3>> yield() override {
        std::vector<Vec3> velocities(cells_.size());
        for (size_t i = 0; i < cells_.size(); ++i)
            velocities[i] = to_vec3(buffer_.host<Int3>()[i]) * (60.0 / kFlowOne);
        return velocities;
    }

    std::vector<Int3> cells_;
    gpu::Buffer buffer_;
};

}  // namespace

Ticket<std::vector<Vec3>> World::liquid_velocities(std::span<const Vec3> points) {
    std::vector<Int3> cells(points.size());
    for (size_t i = 0; i < points.size(); ++i) {
        if (!is_finite(points[i])) return fail("point {} is not finite", i);
        for (int axis = 0; axis < 3; ++axis)
            cells[i][axis] = static_cast<int32_t>(
                std::clamp(std::floor(points[i][axis]), -kMaxCoordinate - 1.0, kMaxCoordinate + 1.0));
    }
    return store_->queue().push<std::vector<Vec3>>(std::make_shared<VelocitiesJob>(std::move(cells)));
}

}  // namespace scree
