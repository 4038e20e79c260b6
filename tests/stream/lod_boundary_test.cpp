// Where an endless world's cells give way to its far land.
#include <scree/renderer.h>
#include <scree/terrain.h>

#include <numeric>

#include "stream/plain.h"

namespace scree::test {
namespace {

class LodBoundaryTest : public testing::Test {
protected:
    static constexpr int kWidth = 128;
    static constexpr int kHeight = 32;

    /// From above, at a cell a pixel.
    static Shot above(double x, View view) {
        return {.camera = {.position = {x, 1000, 0}, .look_at = {x, 0, 0}, .orthographic = kHeight},
                .view = view};
    }
    std::vector<float> still(const Shot& shot) {
        must(renderer_.draw_still(engine_.world(), shot));
        return must(renderer_.read_floats()).values;
    }
    void build(const Box& plan) {
        const int ground = must(read_map(device_, {}, 1, {plan.min.x, 0, 1, 1, 1}))[0].height;
        const Box tower{plan.min + Int3{0, ground - 8, 0}, plan.max + Int3{0, ground + 60, 0}};
        must(engine_.add(Edit{.shape = tower, .color = Rgb{255, 0, 255}}).wait());
    }
    static int count_magenta(const std::vector<float>& albedo) {
        int count = 0;
        for (size_t i = 0; i < albedo.size(); i += 3)
            count += albedo[i] > 0.5 && albedo[i + 1] < 0.01 ? 1 : 0;
        return count;
    }

    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {.seed = 1},
                                                   .land = Land{.additions = {Valley{}},
                                                                .start = {0, 96, 0},
                                                                .window = Int3{512, 256, 256},
                                                                .view_distance = 500}}));
    Renderer renderer_ = must(Renderer::create(device_, {kWidth, kHeight}));
};

TEST_F(LodBoundaryTest, CellsArriveAndLeaveALittleWithEachStep) {
    // The camera stands still, so all that changes is how the land is drawn.
    const Shot shot = above(256, View::kDepth);
    go_to(engine_, {0, 96, 0});
    std::vector<float> before = still(shot);
    for (const int way : {1, -1}) {
        const Box window = engine_.world().bounds();
        std::vector<int> changes;
        for (int step = 1; step <= 16; ++step) {
            go_to(engine_, {way > 0 ? 4.0 * step : 64 - 4.0 * step, 96, 0});
            const std::vector<float> after = still(shot);
            changes.push_back(std::inner_product(after.begin(), after.end(), before.begin(), 0, std::plus(),
                                                 [](float a, float b) { return std::abs(a - b) > 0.5; }));
            before = after;
        }
        ASSERT_NE(engine_.world().bounds(), window);
        EXPECT_LT(3 * std::ranges::max(changes), std::accumulate(changes.begin(), changes.end(), 0))
            << testing::PrintToString(changes);
    }
}

TEST_F(LodBoundaryTest, AThinEditThereShowsAtOnceAndStays) {
    // This one is too thin for the far land.
    const Box pole{{250, 0, 0}, {251, 0, 1}};
    const Shot shot = above(250, View::kAlbedo);
    go_to(engine_, {0, 96, 0});
    ASSERT_EQ(count_magenta(still(shot)), 0);
    build(pole);
    EXPECT_EQ(count_magenta(still(shot)), 1);
    const ScratchFolder folder;
    must(engine_.save(folder / "pole.scree").wait());
    engine_ = must(Engine::open(device_, folder / "pole.scree"));
    for (const double z : {0, 64}) {
        go_to(engine_, {0, 96, z});
        EXPECT_EQ(count_magenta(still(shot)), 1) << "from z = " << z;
    }

    build({pole.min + Int3{-501, 0, 0}, pole.max + Int3{-501, 0, 0}});
    for (int frame = 0; frame < 2; ++frame) {
        engine_.poll();
        must(renderer_.draw(engine_.world(), above(-250, View::kAlbedo)));
        must(device_.wait_idle());
    }
    EXPECT_EQ(count_magenta(must(renderer_.read_floats()).values), 1);
}

TEST_F(LodBoundaryTest, ABuildingStaysInSightAllTheWayOut) {
    go_to(engine_, {0, 96, 0});
    build({{160, 0, -8}, {176, 0, 8}});
    for (int x = 0; x >= -128; x -= 16) {
        go_to(engine_, {1.0 * x, 96, 0});
        EXPECT_EQ(count_magenta(still(above(168, View::kAlbedo))), 16 * 16) << "from " << x;
    }
    EXPECT_LE(engine_.world().bounds().max.x, 160);
}

}  // namespace
}  // namespace scree::test
