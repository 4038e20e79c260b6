// How liquids run, level and rest.
#include <cmath>

#include "sim/tank.h"

namespace scree::test {
namespace {

uint64_t count_in(Tank& tank, const Box& box, MaterialId material = kWater) {
    return done(tank.world.count(box)).materials[material];
}

Box layer_of(const Tank& tank, int y) {
    const Box bounds = tank.world.bounds();
    return {{bounds.min.x, y, bounds.min.z}, {bounds.max.x, y + 1, bounds.max.z}};
}

TEST(Water, BucketBecomesAPuddleAndRests) {
    Device device = make_device();
    Tank tank(device, box_at({}, {48, 16, 48}));
    tank.world.edit(place(box_at({21, 6, 21}, {6, 6, 6}), kWater));
    ASSERT_TRUE(done(tank.simulation.step_until_rest(500)));
    EXPECT_EQ(count_in(tank, layer_of(tank, 0)), 216U);
    EXPECT_LT(done(tank.world.count()).bounds.size().x, 40) << "a puddle, not drops all over";
}

TEST(Water, BlockCollapsesWithARoundFront) {
    Device device = make_device();
    Tank tank(device, box_at({}, {40, 16, 40}));
    tank.world.edit(place(box_at({}, {12, 16, 12}), kWater));
    done(tank.simulation.step(30));
    EXPECT_GT(count_in(tank, layer_of(tank, 0)), 2 * 144U);
    EXPECT_LT(count_in(tank, layer_of(tank, 13)), 144U / 2);

    // The wet floor in three equal sectors about the corner. A diamond has 27% less in the middle one, and a
    // square 46% more.
    done(tank.simulation.step(10));
    const DenseWorld cells(tank.world);
    std::array<double, 3> sectors{};
    for_each_in(layer_of(tank, 0), [&](Int3 cell) {
        const double turns = std::atan2(cell.z + 0.5, cell.x + 0.5) / std::atan2(1, 0);
        if (cells.material_at(cell) == kWater) ++sectors[static_cast<size_t>(3 * turns)];
    });
    EXPECT_NEAR(2 * sectors[1] / (sectors[0] + sectors[2]), 1, 0.15);
}

// A tank of 12 x 8 x 12 cells, 24 above the floor, with a square hole in its bottom.
Tank leaking_tank(Device& device, int hole) {
    Tank tank(device, box_at({}, {12, 33, 12}));
    tank.world.edit(place(layer_of(tank, 24), kStone));
    tank.world.edit(place(box_at({0, 25, 0}, {12, 8, 12}), kWater));
    tank.world.edit(erase(box_at({3, 24, 3}, {hole, 1, hole})));
    return tank;
}

TEST(Water, DrainsWithTheAreaOfItsHole) {
    Device device = make_device();
    Tank pinhole = leaking_tank(device, 1);
    Tank breach = leaking_tank(device, 6);
    const auto drained = [](Tank& tank) {
        done(tank.simulation.step(48));
        return 12 * 8 * 12 - count_in(tank, box_at({0, 25, 0}, {12, 8, 12}));
    };
    const uint64_t trickle = drained(pinhole);
    EXPECT_GT(trickle, 8U);
    EXPECT_GT(drained(breach), 20 * trickle);
}

TEST(Water, RunsDownASlopeAndOverflowsABasin) {
    Device device = make_device();
    Tank tank(device, box_at({}, {40, 24, 6}));
    for (int step = 0; step < 6; ++step)
        tank.world.edit(place(box_at({}, {18 - 3 * step, 9 + step, 6}), kStone));
    tank.world.edit(place(box_at({18, 0, 0}, {6, 8, 6}), kStone));
    const Box basin = box_at({18, 5, 0}, {5, 3, 6});
    tank.world.edit(erase(basin));
    tank.world.edit(place(box_at({0, 14, 0}, {6, 10, 6}), kWater));
    ASSERT_TRUE(done(tank.simulation.step_until_rest(1500)));
    EXPECT_EQ(count_in(tank, basin), basin.volume());
    EXPECT_GT(count_in(tank, box_at({24, 0, 0}, {16, 3, 6})), 360 - basin.volume() - 20)
        << "drops stay on the slope";
}

TEST(Lava, SpreadsMoreSlowlyThanWaterAndEndsAsLevel) {
    Device device = make_device();
    const auto early_reach = [&](MaterialId liquid) {
        Tank tank(device, box_at({}, {32, 16, 4}));
        tank.world.edit(place(box_at({}, {4, 16, 4}), liquid));
        done(tank.simulation.step(44));
        const int reach = done(tank.world.count()).bounds.max.x - 4;
        EXPECT_TRUE(done(tank.simulation.step_until_rest(3000)));
        EXPECT_EQ(count_in(tank, box_at({}, {32, 2, 4}), liquid), 256U);
        return reach;
    };
    EXPECT_GT(early_reach(kWater), 1.5 * early_reach(kLava));
}

TEST(Oil, EndsAsALevelLayerOnWater) {
    Device device = make_device();
    Tank tank(device, box_at({}, {16, 12, 6}));
    tank.world.edit(place(box_at({}, {4, 8, 6}), kOil));
    tank.world.edit(place(box_at({4, 0, 0}, {12, 8, 6}), kWater));
    ASSERT_TRUE(done(tank.simulation.step_until_rest(2000)));
    EXPECT_EQ(count_in(tank, box_at({}, {16, 6, 6}), kWater), 576U);
    EXPECT_EQ(count_in(tank, box_at({0, 6, 0}, {16, 2, 6}), kOil), 192U);
}

TEST(Walls, ThatTouchOnlyAlongEdgesLetNothingPass) {
    Device device = make_device();
    // An upright wall, a floor that slopes along x, one that slopes along z, and one that slopes along both.
    for (const Int3 normal : {Int3{1, 0, 1}, Int3{1, 1, 0}, Int3{0, 1, 1}, Int3{1, 1, 1}}) {
        const auto side = [&](Int3 cell) { return dot(to_vec3(cell), to_vec3(normal)) - 12; };
        auto model = std::make_shared<Model>(Model{must(CellGrid::create(box_at({}, {13, 13, 13})))});
        Rng rng(1);
        for_each_in(model->cells.box(), [&](Int3 cell) {
            if (side(cell) < 0) return;
            model->cells.set(
                cell, Cell::of(side(cell) == 0 ? kStone : rng.pick({kAir, kWater, kWater, kOil, kSand})));
        });
        Tank tank(device, model->cells.box());
        tank.world.stamp({model});
        done(tank.simulation.step(80));
        const DenseWorld cells(tank.world);
        int passed = 0;
        for_each_in(cells.bounds(),
                    [&](Int3 cell) { passed += side(cell) < 0 && cells.material_at(cell) != kAir ? 1 : 0; });
        EXPECT_EQ(passed, 0) << normal;
    }
}

TEST(Liquids, InRandomRubbleKeepEveryCellAndComeToRest) {
    Device device = make_device();
    for (uint64_t seed = 1; seed <= 2; ++seed) {
        Tank tank(device, box_at({}, {16, 24, 16}), seed);
        Rng rng(seed);
        scatter(tank.world, rng, 8, 12, {kWater, kWater, kOil});
        scatter(tank.world, rng, 40, 4, {kStone, kStone, kSand});
        const MaterialCounts before = done(tank.world.count()).materials;
        ASSERT_TRUE(done(tank.simulation.step_until_rest(4000))) << seed;
        EXPECT_EQ(done(tank.world.count()).materials, before) << seed;
    }
}

TEST(Water, SmallPourWakesAsLittleOfALargeLakeAsOfASmallOne) {
    Device device = make_device();
    const auto max_awake = [&](int half) {
        Tank tank(device, {{-half, 0, -half}, {half, 24, half}});
        tank.world.edit(place(Box{{-half, 0, -half}, {half, 8, half}}, kWater));
        EXPECT_TRUE(done(tank.simulation.step_until_rest(20)));
        tank.world.edit(place(box_at({-3, 10, -3}, {6, 6, 6}), kWater));
        uint64_t most = 0;
        for (int round = 0; round < 4; ++round) {
            tank.simulation.step(15);
            most = std::max(most, done(tank.simulation.activity()).awake_bricks);
        }
        EXPECT_TRUE(done(tank.simulation.step_until_rest(1000)));
        EXPECT_EQ(count_in(tank, layer_of(tank, 8)), 216U);
        return most;
    };
    const uint64_t pond = max_awake(24);
    EXPECT_GT(pond, 0U);
    EXPECT_LT(max_awake(96), 2 * pond) << "the lake is 16 times the pond";
}

}  // namespace
}  // namespace scree::test
