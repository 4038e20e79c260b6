// The free surface of moving liquid, against the cells that it is carved out of.
#include <scree/simulation.h>

#include "render/studio.h"

namespace scree::test {
namespace {

/// A tank whose left half is higher sloshes. A wall one cell thick keeps it from a dry strip at z = 49 and
/// up.
class FreeSurface : public Studio {
protected:
    static constexpr int kWall = 48;

    void slosh(MaterialId liquid) {
        place({{0, 4, kWall}, {kSide, 24, kWall + 1}}, kStone);
        place({{0, 4, 0}, {kSide, 14, kWall}}, liquid);
        place({{0, 14, 0}, {kSide / 2, 18, kWall}}, liquid);
        Simulation simulation = must(Simulation::create(world_));
        must(simulation.step(60).wait());
        ASSERT_TRUE(must(world_.flying_cells().wait()).empty());
    }

    /// Starts a new world that knows an opaque liquid, and gives that.
    MaterialId start_with_milk() {
        MaterialTable materials = world_.materials();
        const MaterialId milk = must(materials.add(Material{
            .name = "milk", .phase = Phase::kLiquid, .density = 1000, .look = {.color = {200, 200, 200}}}));
        world_ = must(World::create(device_, {.bounds = world_.bounds(), .materials = materials}));
        place({{0, 0, 0}, {kSide, 4, kSide}}, kStone);
        return milk;
    }

    /// For each column, the height of what a preset shows.
    std::vector<float> heights(Preset preset) {
        shot_.preset = preset;
        (void)still();
        const std::vector<float> depths = read_depths();
        std::vector<float> heights(depths.size());
        std::ranges::transform(depths, heights.begin(),
                               [&](float one) { return static_cast<float>(shot_.camera.position.y) - one; });
        return heights;
    }

    /// The greatest change of slope from one column of the tank to the next.
    static float sharpest_bend(const std::vector<float>& heights) {
        float sharpest = 0;
        for (int z = 1; z + 1 < kWall; ++z) {
            for (int x = 1; x + 1 < kSide; ++x) {
                const int at = x + z * kSide;
                sharpest = std::max(sharpest, std::abs(heights[at - 1] - 2 * heights[at] + heights[at + 1]));
            }
        }
        return sharpest;
    }
};

TEST_F(FreeSurface, AWaveHasNoSteps) {
    slosh(kWater);
    EXPECT_GE(sharpest_bend(heights(Preset::kLow)), 0.99F);
    EXPECT_LT(sharpest_bend(heights(Preset::kDefault)), 0.3F);
}

TEST_F(FreeSurface, ItLiesJustUnderTheTopsOfTheCellsAndNeverBeyondAWall) {
    slosh(kWater);
    const std::vector<float> cells = heights(Preset::kLow);
    const std::vector<float> surface = heights(Preset::kDefault);
    for (int at = 0; at < kSide * kSide; ++at) {
        ASSERT_LE(surface[at], cells[at] + 0.01F) << at;
        ASSERT_GE(surface[at], cells[at] - (at / kSide < kWall ? 1.5F : 0.01F)) << at;
    }
}

TEST_F(FreeSurface, ACameraInACellOfLiquidSeesItFromAbove) {
    slosh(kWater);
    const int column = 16 + 24 * kSide;
    const float top = heights(Preset::kLow)[column];
    const float surface = heights(Preset::kDefault)[column];
    ASSERT_LT(surface, top - 0.2F);
    shot_.camera = {.position = {16.5, top - 0.1, 24.5}, .look_at = {16.5, 0, 24.5}, .fov = 5};
    EXPECT_NEAR(heights(Preset::kDefault)[kSide / 2 + kSide / 2 * kSide], surface, 0.05);
}

TEST_F(FreeSurface, ACameraInTheSeaIsUnderWaterWhenASmoothMeshIsDrawnToo) {
    place({{0, 4, 0}, {kSide, 14, kSide}}, kWater);
    shot_.preset = Preset::kDefault;
    shot_.sky.sea_level = 14;
    shot_.camera = {.position = {32, 9, 32}, .look_at = {32, 9, 0}};
    const FloatImage by_rays = still();
    shot_.method = DrawMethod::kSmooth;
    EXPECT_LT(rms(still(), by_rays), 0.02);
}

// Once a frame has found only clear liquid, later ones cast their shadows and bounces with no free surface.
TEST_F(FreeSurface, FramesAreLitAsStillsAre) {
    shot_.preset = Preset::kDefault;
    const MaterialId opaque = start_with_milk();
    slosh(kWater);
    const FloatImage water = still(16);
    EXPECT_LT(rms(moving(16), water), 0.03);

    must(world_.edit({.shape = world_.bounds(), .material = opaque, .filter = {kWater}}).wait());
    const FloatImage first = moving(1);
    const FloatImage later = moving(16);
    const FloatImage milk = still(16);
    EXPECT_LT(rms(first, milk), 0.3) << "cubes, and not a surface in the shadow of its own cells";
    EXPECT_LT(rms(later, milk), 0.03);
}

TEST_F(FreeSurface, WaterInTheLastWorldDoesNotMakeCubesOfAnOpaqueLiquid) {
    shot_.preset = Preset::kDefault;
    slosh(kWater);
    (void)moving(2);
    slosh(start_with_milk());
    const FloatImage after_water = moving(1);
    renderer_ = must(Renderer::create(device_, {kSide, kSide}));
    EXPECT_LT(rms(after_water, moving(1)), 1e-4);
}

TEST_F(FreeSurface, ThePathTracerShowsNoStepsOrTheirShadowsEither) {
    slosh(start_with_milk());
    shot_.sky.sun = Vec3{-1, 0.5, 0};
    shot_.preset = Preset::kDefault;
    const FloatImage preset = still(8);
    must(renderer_.draw_traced(world_, shot_, 32));
    const FloatImage traced = must(renderer_.read_floats());
    for (const FloatImage* picture : {&preset, &traced}) {
        const auto light_at = [&](int x) {
            double sum = 0;
            for (int z = 4; z < 36; ++z) sum += at(*picture, x, z).y;
            return sum;
        };
        for (int x = 2; x + 3 < kSide; ++x) EXPECT_NEAR(light_at(x + 1) / light_at(x), 1, 0.12) << x;
    }
}

}  // namespace
}  // namespace scree::test
