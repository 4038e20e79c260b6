#include "voxel/query/touch_job.h"

#include <bit>

#include "core/try.h"
#include "voxel/query/touch_args.h"
#include "voxel/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

class TouchJob final : public JobFor<std::vector<MaterialSet>> {
public:
    explicit TouchJob(std::vector<Box> boxes) : boxes_(std::move(boxes)) {}

    Result<> record(Step& step) override {
        const uint64_t bit_bytes = boxes_.size() * kMaterialWords * sizeof(uint32_t);
        SCREE_ASSIGN(buffer_, step.store.context().allocate(bit_bytes + boxes_.size() * sizeof(Box),
                                                            gpu::Memory::kHost, "events"));
        std::ranges::copy(boxes_, buffer_.host<Box>(bit_bytes));
        step.commands.pass("touches");
        step.commands.dispatch(voxel_shaders::kFindMaterials,
                               TouchArgs{step.world, buffer_.address() + bit_bytes, buffer_.address()},
                               {static_cast<uint32_t>(boxes_.size())});
        return {};
    }

private:
    Result<std::vector<MaterialSet>> yield() override {
        std::vector<MaterialSet> sets(boxes_.size());
        for (size_t word = 0; word < sets.size() * kMaterialWords; ++word) {
            for (uint32_t bits = buffer_.host<uint32_t>()[word]; bits != 0; bits &= bits - 1)
                sets[word / kMaterialWords].add(
                    static_cast<MaterialId>(word % kMaterialWords * 32 + std::countr_zero(bits)));
        }
        return sets;
    }

    std::vector<Box> boxes_;
    gpu::Buffer buffer_;
};

}  // namespace

std::shared_ptr<JobFor<std::vector<MaterialSet>>> touch_job(std::vector<Box> boxes) {
    return std::make_shared<TouchJob>(std::move(boxes));
}

}  // namespace scree
