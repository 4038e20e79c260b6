// Moving liquid on a device whose memory budget is used up.
#include <gmock/gmock.h>
#include <scree/engine.h>

#include "core/access.h"
#include "gpu/context.h"
#include "support/support.h"
#include "voxel/store.h"

namespace scree::test {
namespace {

class TightBudget : public ::testing::Test {
protected:
    /// Water that is let go, and sloshes for some hundred ticks.
    void slosh() {
        must(engine_.add(Edit{.shape = Box{{0, 0, 0}, {64, 10, 48}}, .material = kWater}).wait());
        must(engine_.add(Edit{.shape = Box{{0, 10, 0}, {32, 14, 48}}, .material = kWater}).wait());
        must(engine_.run(60));
    }
    [[nodiscard]] uint32_t flow_bricks() { return store_of(engine_.world())->queue().status().flow_bricks; }
    /// Takes all of the budget that is left.
    [[nodiscard]] gpu::Buffer hog() {
        must(device_.wait_idle());
        gpu::Context& context = *context_of(device_);
        return must(
            context.allocate_unshared(context.free_bytes() / 16 * 16, gpu::Memory::kDevice, "a test"));
    }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    Device device_ = make_device(uint64_t{96} << 20);
    Engine engine_ = must(Engine::create(device_, {.world = {{{0, 0, 0}, {64, 512, 48}}}}));
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

TEST_F(TightBudget, WaterFlowsOnOnceThePoolHasGrown) {
    slosh();
    const uint32_t slots = store_of(engine_.world())->pool().slot_count();
    for (int32_t y = 64; y < 512; y += 8)
        engine_.world().edit({.shape = Box{{0, y, 0}, {64, y + 1, 48}}, .material = kStone});
    must(engine_.world().finish());
    ASSERT_GT(store_of(engine_.world())->pool().slot_count(), slots);
    const gpu::Buffer rest = hog();
    must(engine_.run(4));
    EXPECT_GT(flow_bricks(), 0U);
}

TEST_F(TightBudget, AFrameShowsCubesWhereTheFreeSurfaceHasNoRoom) {
    Renderer renderer = must(Renderer::create(device_, {32, 32, 1}));
    const Shot shot{.camera = {.position = {32, 50, 70}, .look_at = {32, 10, 24}}};
    // These allocate all else that a frame needs.
    for (int frame = 0; frame < 2; ++frame) must(renderer.draw(engine_.world(), shot));
    slosh();
    ASSERT_GT(flow_bricks(), 0U);
    {
        const gpu::Buffer rest = hog();
        must(renderer.draw(engine_.world(), shot));
        EXPECT_THAT(engine_.take_warnings(), testing::ElementsAre(testing::HasSubstr("drawn as cubes")));
    }
    must(device_.wait_idle());
    must(renderer.draw(engine_.world(), shot));
    EXPECT_THAT(engine_.take_warnings(), testing::IsEmpty());
}

}  // namespace
}  // namespace scree::test
