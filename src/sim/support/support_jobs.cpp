#include "sim/support/support_jobs.h"

#include <cstring>

#include "core/try.h"
#include "sim/shaders.h"
#include "voxel/query/query_args.h"
#include "voxel/store.h"

namespace scree {
namespace {

class ReadSupportJob final : public JobFor<std::shared_ptr<const gpu::Buffer>> {
public:
    explicit ReadSupportJob(std::vector<Int3> regions) : regions_(std::move(regions)) {}

    Result<> record(Step& step) override {
        constexpr uint32_t kBricksInRegion = 64;
        static_assert(sizeof(SupportBrick) == 128);
        WorldStore& store = step.store;
        const auto count = static_cast<uint32_t>(regions_.size());
        constexpr const char* kPurpose = "the search for support";
        SCREE_ASSIGN(bricks_, store.context().allocate(sizeof(SupportBrick) * kBricksInRegion * count,
                                                       gpu::Memory::kHost, kPurpose));
        // Every workgroup reads it, which would cross the bus each time if the host held it.
        SCREE_ASSIGN(const gpu::Buffer list,
                     store.context().allocate(count * sizeof(Int3), gpu::Memory::kDevice, kPurpose));
        step.commands.pass("support");
        step.commands.write(list, 0, std::as_bytes(std::span(regions_)));
        step.commands.dispatch(
            sim_shaders::kReadSupport,
            BrickListArgs{step.world, list.address(), bricks_.address(), store.smooth_tables(), count},
            gpu::linear_groups(kBricksInRegion * count));
        return {};
    }

private:
    Result<std::shared_ptr<const gpu::Buffer>> yield() override {
        return std::make_shared<const gpu::Buffer>(std::move(bricks_));
    }

    std::vector<Int3> regions_;
    gpu::Buffer bricks_;
};

}  // namespace

void add_cuts(const CutRecords& records, std::vector<Cut>& cuts) {
    for (const CutRecord& record : records) {
        Cut cut{record.brick};
        BrickBits bearing;
        std::memcpy(cut.removed.data(), record.removed, sizeof(BrickBits));
        std::memcpy(bearing.data(), record.bearing, sizeof(BrickBits));
        std::copy(bearing.begin(), bearing.end() - 1, cut.undermined.begin() + 1);
        if (bitmask::any(cut.removed) || bitmask::any(cut.undermined)) cuts.push_back(cut);
        if (bearing.back() != 0)
            cuts.push_back({.brick = record.brick + Int3{0, 1, 0}, .undermined = {bearing.back()}});
    }
}

void normalize_cuts(std::vector<Cut>& cuts) {
    std::ranges::sort(cuts, bitmask::precedes, &Cut::brick);
    std::vector<Cut> merged;
    for (const Cut& cut : cuts) {
        if (merged.empty() || merged.back().brick != cut.brick) merged.push_back({cut.brick});
        bitmask::add(merged.back().removed, cut.removed);
        bitmask::add(merged.back().undermined, cut.undermined);
    }
    cuts = std::move(merged);
}

std::shared_ptr<JobFor<std::shared_ptr<const gpu::Buffer>>> read_support_job(std::vector<Int3> regions) {
    return std::make_shared<ReadSupportJob>(std::move(regions));
}

}  // namespace scree
