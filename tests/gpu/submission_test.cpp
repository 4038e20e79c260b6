#include <gmock/gmock.h>

#include <array>

#include "core/access.h"
#include "gpu/context.h"
#include "gpu/copy_args.h"
#include "gpu/shaders.h"
#include "support/support.h"

namespace scree::test {
namespace {

using gpu::SubmissionSizer;

/// Runs a batch on a GPU that takes `ms_each` for a dispatch, and gives the time of its longest submission.
double run_batch(SubmissionSizer& sizer, uint32_t dispatches, double ms_each) {
    std::vector<SubmissionSizer::Sample> samples;
    for (uint32_t left = dispatches; left > 0; left -= samples.back().dispatches) {
        const uint32_t taken = std::min(left, sizer.dispatches());
        samples.push_back({taken, taken * ms_each});
    }
    sizer.add(samples);
    return samples.front().ms;
}

TEST(Submissions, StayFarBelowTheDriversLimitOnAGpuFiftyTimesSlowerThanAnH100) {
    // A tick of storm is at least 12 dispatches, and takes 2.5 ms on an H100.
    constexpr uint32_t kBatch = 32 * 12;
    constexpr double kStormMs = 50 * 2.5 / 12;
    SubmissionSizer sizer;
    EXPECT_LT(run_batch(sizer, kBatch, kStormMs), 200);
    EXPECT_LE(run_batch(sizer, kBatch, kStormMs), SubmissionSizer::kTargetMs);

    for (int i = 0; i < 10; ++i) run_batch(sizer, kBatch, 0.01);
    EXPECT_EQ(sizer.dispatches(), SubmissionSizer::kMaxDispatches) << "a world at rest";
    EXPECT_LT(run_batch(sizer, kBatch, kStormMs), 1000) << "and then a storm, with no warning";
    EXPECT_LE(run_batch(sizer, kBatch, kStormMs), SubmissionSizer::kTargetMs);
}

TEST(Submissions, SmallBatchesBetweenCostlyOnesDoNotRaiseTheSize) {
    SubmissionSizer sizer;
    run_batch(sizer, 100, 10);
    for (int i = 0; i < 10; ++i) run_batch(sizer, 2, 0.01);
    EXPECT_EQ(sizer.dispatches(), 5U);
    run_batch(sizer, 100, 5000);
    EXPECT_EQ(sizer.dispatches(), 1U);
}

TEST(Submissions, LongBatchIsSplitAndKeepsItsOrder) {
    constexpr uint32_t kCopies = 5 * SubmissionSizer::kMaxDispatches;
    constexpr uint64_t kQuadBytes = 16;
    Device device = make_device();
    gpu::Context& context = *context_of(device);
    const gpu::Buffer chain =
        must(context.allocate((kCopies + 1) * kQuadBytes, gpu::Memory::kHost, "a test"));
    std::fill_n(chain.host<uint32_t>(), 4 * (kCopies + 1), 0);
    *chain.host<uint32_t>() = 77;

    // Each dispatch passes on what the one before it wrote.
    gpu::Commands* const commands = must(context.begin());
    for (uint32_t i = 0; i < kCopies; ++i) {
        const Address from = chain.address() + i * kQuadBytes;
        commands->dispatch(gpu_shaders::kCopy, CopyArgs{from, from + kQuadBytes, 1}, {});
    }
    const gpu::Serial serial = must(context.submit(*commands));
    must(context.wait(serial));
    EXPECT_EQ(*chain.host<uint32_t>(kCopies * kQuadBytes), 77U);
    const gpu::BatchTime time = context.time_of(serial).value_or(gpu::BatchTime{});
    EXPECT_GE(time.submissions, 5U);
    EXPECT_GT(time.ms, 0);
    EXPECT_GE(time.busy_ms, time.ms);
}

}  // namespace
}  // namespace scree::test
