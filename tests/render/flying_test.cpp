// Flying cells in pictures, against World::flying_cells.
#include <scree/simulation.h>

#include <map>
#include <set>

#include "core/access.h"
#include "render/studio.h"
#include "voxel/store.h"

namespace scree::test {
namespace {

class Flying : public Studio {
protected:
    static constexpr uint16_t kRed = kDirectColor | 31 << 10;
    static constexpr uint16_t kBlue = kDirectColor | 31;

    /// Replaces all that fly. It does not wait.
    void launch(const std::vector<FlyingCell>& cells) {
        std::vector<PackedFlyer> flyers;
        flyers.reserve(cells.size());
        for (const FlyingCell& cell : cells) flyers.push_back(pack_flyer(cell, world_.bounds()));
        (void)store_of(world_)->queue().push(FlyingCells::launch_job(std::move(flyers), true));
    }
    /// A level square of red stone, from 24 to 40 along x and z.
    void launch_sheet(double height) {
        std::vector<FlyingCell> cells;
        cells.reserve(256);
        for (int z = 24; z < 40; ++z) {
            for (int x = 24; x < 40; ++x)
                cells.push_back({.position = {x + 0.5, height, z + 0.5}, .cell = Cell::of(kStone, kRed)});
        }
        launch(cells);
    }
    [[nodiscard]] bool may_fly() {
        return store_of(world_)->flying().may_have_any(store_of(world_)->queue());
    }
};

TEST_F(Flying, DebrisHasTheDepthOfTheSameCellsInTheGrid) {
    place({{16, 4, 16}, {48, 12, 48}}, kSand);
    Simulation simulation = must(Simulation::create(world_));
    must(world_.explode({.center = {32, 11, 32}, .radius = 12}).wait());
    must(simulation.step(5).wait());
    const std::vector<FlyingCell> flying = must(world_.flying_cells().wait());
    ASSERT_GT(flying.size(), 100U);
    must(world_.edit({.shape = world_.bounds(), .material = kAir, .filter = {kSmoke, kFire}}).wait());
    shot_.view = View::kDepth;
    shot_.camera = {.position = {70.3, 30.1, -9.2}, .look_at = {32, 14, 32}, .fov = 40};
    const FloatImage in_flight = still();

    launch({});
    const FloatImage without = still();
    for (const FlyingCell& cell : flying) {
        const Int3 low{static_cast<int>(cell.position.x), static_cast<int>(cell.position.y),
                       static_cast<int>(cell.position.z)};
        if (cell.cell.material() != kSmoke && cell.cell.material() != kFire)
            (void)world_.edit({.shape = Box{low, low + Int3{1, 1, 1}}, .material = kStone});
    }
    const FloatImage in_grid = still();
    const auto differences = [&](const FloatImage& image) {
        int count = 0;
        for (size_t i = 0; i < image.values.size(); ++i)
            count += std::abs(image.values[i] - in_grid.values[i]) > 0.01 ? 1 : 0;
        return count;
    };
    EXPECT_GT(differences(without), 200);
    EXPECT_LE(differences(in_flight), 2);
}

TEST_F(Flying, TwoInOneCellLookTheSameInEitherOrder) {
    const FlyingCell red{.position = {10.2, 20.2, 30.2}, .cell = Cell::of(kStone, kRed)};
    const FlyingCell blue{.position = {10.7, 20.7, 30.7}, .cell = Cell::of(kStone, kBlue)};
    shot_.view = View::kAlbedo;
    launch({red, blue});
    const FloatImage first = still();
    launch({blue, red});
    EXPECT_EQ(still().values, first.values);
    EXPECT_EQ(at(first, 10, 30), (Vec3{1, 0, 0}));
}

TEST_F(Flying, TheyCastShadowsAndArePathTraced) {
    launch_sheet(20.5);
    const auto check = [](const FloatImage& image) {
        EXPECT_GT(at(image, 32, 32).x, 5 * at(image, 32, 32).y);
        EXPECT_LT(at(image, 15, 32).y, 0.7 * at(image, 50, 32).y);
    };
    check(still());
    must(renderer_.draw_traced(world_, shot_, 8));
    check(must(renderer_.read_floats()));
}

TEST_F(Flying, DropsShowThroughGlass) {
    place({{0, 20, 0}, {kSide, 21, kSide}}, kGlass);
    shot_.preset = Preset::kDefault;
    shot_.sky.sun = Vec3{0, 1, 0.1};
    const FloatImage without = still();
    std::vector<FlyingCell> drops(kSide);
    for (int x = 0; x < kSide; ++x) drops[x] = {.position = {x + 0.5, 10.5, 32.5}, .cell = Cell::of(kOil)};
    launch(drops);
    const FloatImage with = still();
    int darkened = 0;
    for (int x = 0; x < kSide; ++x) darkened += at(with, x, 32).y < 0.7 * at(without, x, 32).y ? 1 : 0;
    EXPECT_GT(darkened, kSide / 4);
}

TEST_F(Flying, ADropThatFallsFastIsAStreakBehindIt) {
    shot_.camera = {.position = {32, 16, 90}, .look_at = {32, 16, 0}, .orthographic = kSide};
    const auto rows_with_drops = [&](double speed) {
        std::vector<FlyingCell> drops(kSide);
        for (int x = 0; x < kSide; ++x)
            drops[x] = {
                .position = {x + 0.5, 16.5, 32.5}, .velocity = {0, -speed, 0}, .cell = Cell::of(kWater)};
        launch(drops);
        (void)still();
        const std::vector<float> depths = read_depths();
        std::set<size_t> rows;
        for (size_t i = 0; i < depths.size(); ++i) {
            if (std::abs(depths[i] - 57.5) < 0.6) rows.insert(i / kSide);
        }
        return rows;
    };
    EXPECT_EQ(rows_with_drops(10), (std::set<size_t>{31}));
    EXPECT_EQ(rows_with_drops(60), (std::set<size_t>{28, 29, 30, 31}));
}

TEST_F(Flying, TheyShowInTheNextFrameAndLeaveNoTrail) {
    moving(4);
    launch_sheet(4.5);
    const Vec3 edge = at(moving(1), 24, 32);
    EXPECT_GT(edge.x, 5 * edge.y);
    moving(4);
    launch({{.position = {25.5, 4.5, 32.5}, .cell = Cell::of(kStone, kRed)}});
    const Vec3 left = at(moving(1), 26, 32);
    EXPECT_LT(left.x, 1.5 * left.y);
}

TEST_F(Flying, TheLayerIsSkippedOnceAllHaveLanded) {
    EXPECT_FALSE(may_fly());
    launch_sheet(6.5);
    EXPECT_TRUE(may_fly());
    Simulation simulation = must(Simulation::create(world_));
    must(simulation.step(40).wait());
    (void)simulation.step(1);
    EXPECT_FALSE(may_fly());
}

}  // namespace
}  // namespace scree::test
