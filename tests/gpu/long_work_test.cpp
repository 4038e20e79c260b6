// Work that is too large for one dispatch gives the same results in parts.
#include <gmock/gmock.h>
#include <scree/mesher.h>

#include "core/access.h"
#include "gpu/context.h"
#include "support/support.h"
#include "voxel/edit/edit_plan.h"

namespace scree::test {
namespace {

uint32_t submissions_of_last_batch(gpu::Context& context) {
    const gpu::Serial empty = must(context.submit(*must(context.begin())));
    must(context.wait(empty));
    return context.time_of(empty - 1).value_or(gpu::BatchTime{}).submissions;
}

TEST(LongWork, CopyToTheHostIsSplitOverSubmissions) {
    constexpr uint64_t kBytes = gpu::kBusPartBytes + 32;
    Device device = make_device();
    gpu::Context& context = *context_of(device);
    const gpu::Buffer from = must(context.allocate(kBytes + 16, gpu::Memory::kDevice, "a test"));
    const gpu::Buffer to = must(context.allocate(kBytes + 32, gpu::Memory::kHost, "a test"));
    gpu::Commands& commands = *must(context.begin());
    commands.fill(to, 0);
    commands.fill(from, 1);
    commands.fill(from, 2, 16 + gpu::kBusPartBytes, 32);
    commands.copy(from, 16, to, 32, kBytes);
    must(context.submit(commands));
    EXPECT_EQ(submissions_of_last_batch(context), 2U);
    EXPECT_THAT(std::span(to.host<uint32_t>(28), 2), testing::ElementsAre(0, 1));
    EXPECT_THAT(std::span(to.host<uint32_t>(28 + gpu::kBusPartBytes), 9),
                testing::ElementsAre(1, 2, 2, 2, 2, 2, 2, 2, 2));
}

TEST(LongWork, EditInPartsEqualsTheWholeOne) {
    Device device = make_device();
    const auto run = [&](uint32_t part_bricks) {
        World world = must(World::create(device, {.bounds = {{}, {136, 128, 128}}}));
        EditPlan plan = must(plan_edit(*store_of(world), {.shape = Sphere{{66, 64, 64}, 70}}));
        plan.part_bricks = part_bricks;
        const EditReport report = must(queue_edit(*store_of(world), std::move(plan)).wait());
        const uint32_t submissions = submissions_of_last_batch(*context_of(device));
        const Census census = must(world.count(world.bounds()).wait());
        EXPECT_EQ(report.placed[kStone], census.cells);
        EXPECT_GT(census.cells, uint64_t{2} * kListRow * kBrickCells);
        return std::pair(census.hash, submissions);
    };
    const auto [hash, submissions] = run(kListRow);
    EXPECT_GE(submissions, 9U);
    EXPECT_EQ(hash, run(EditPlan{}.part_bricks).first);
}

// Its two cells lie in the first and the last part of each query.
class LargeWorld : public testing::Test {
protected:
    static constexpr Int3 kLast{1023, 1023, 1023};
    static constexpr Int3 kOne{1, 1, 1};

    LargeWorld() {
        must(world_.edit({.shape = Box{{}, kOne}}).wait());
        must(world_.edit({.shape = Box{kLast, kLast + kOne}, .material = kWood}).wait());
    }

    Device device_ = make_device();
    World world_ = must(World::create(device_, {.bounds = {{}, kLast + kOne}}));
};

TEST_F(LargeWorld, IsCountedReadAndCastAtInParts) {
    const Census census = must(world_.count(world_.bounds()).wait());
    EXPECT_EQ(census.materials[kStone], 1U);
    EXPECT_EQ(census.materials[kWood], 1U);

    const std::vector<Cell> cells = must(world_.read({{768, 768, 767}, kLast + kOne}).wait());
    EXPECT_EQ(cells.back().material(), kWood);
    EXPECT_EQ(cells[256 * 256 - 1].material(), kAir);

    std::vector<Ray> rays((1 << 20) + 1, Ray{{0.5, 2, 0.5}, {0, -1, 0}});
    rays.back().origin = {1023.5, 1030, 1023.5};
    const auto hits = must(world_.cast(rays).wait());
    EXPECT_EQ(hits[hits.size() - 2].value_or(Hit{}).material, kStone);
    EXPECT_EQ(hits.back().value_or(Hit{}).material, kWood);
}

TEST_F(LargeWorld, IsMeshedInParts) { EXPECT_EQ(must(mesh_world(world_)).indices.size(), 2U * 6 * 6); }

}  // namespace
}  // namespace scree::test
