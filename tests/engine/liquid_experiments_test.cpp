// Liquids against experiment and theory, and with bodies. docs/liquids.md gives the figures.
#include <gmock/gmock.h>

#include <numbers>

#include "engine/site.h"

namespace scree::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

constexpr double kFall = 9.81 * 8 / 3600;  // In cells a tick, each tick.

class LiquidExperiment : public Site {
protected:
    void start(Int3 size) { engine_ = must(Engine::create(device_, {.world = {{{}, size}, 3}})); }
    void run_to(double tick) { must(engine_.run(std::llround(tick) - engine_.world().tick())); }
    /// In the grid and in flight.
    std::vector<Int3> cells_of(MaterialId material = kWater) {
        const Box bounds = engine_.world().bounds();
        const std::vector<Cell> all = done(engine_.world().read(bounds));
        std::vector<Int3> found;
        size_t index = 0;
        for_each_in(bounds, [&](Int3 at) {
            if (all[index++].material() == material) found.push_back(at);
        });
        for (const FlyingCell& flyer : done(engine_.world().flying_cells())) {
            const auto [x, y, z] = flyer.position;
            if (flyer.cell.material() == material)
                found.push_back({static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)});
        }
        return found;
    }
    double count_in(const Box& box, MaterialId material = kWater) {
        return static_cast<double>(
            std::ranges::count_if(cells_of(material), [&](Int3 at) { return box.contains(at); }));
    }
    double mean_x(const Box& box) {
        double sum = 0;
        for (const Int3 at : cells_of()) sum += box.contains(at) ? at.x + 0.5 : 0;
        return sum / count_in(box);
    }
    BodyId add_body(std::shared_ptr<const Model> model, Vec3 center, double density) {
        Body body{.model = std::move(model), .position = center};
        body.density = density;
        return must(engine_.physics().add_body(body));
    }
    static std::shared_ptr<const Model> hull(Int3 size, bool holed) {
        CellGrid cells = block_of(size, kMetal)->cells;
        for_each_in({{1, 1, 1}, size - Int3{1, 0, 1}}, [&](Int3 at) { cells.set(at, {}); });
        if (holed)
            for_each_in(box_at({size.x / 2 - 2, 0, size.z / 2 - 2}, {4, 1, 4}),
                        [&](Int3 at) { cells.set(at, {}); });
        return std::make_shared<const Model>(std::move(cells));
    }
};

// Martin and Moyce (1952), for a column a wide and 2a high.
TEST_F(LiquidExperiment, ADamBreaksAsMeasured) {
    constexpr int kWide = 24;
    start({8, 2 * kWide + 8, 8 * kWide});
    build({{}, {8, 2 * kWide, kWide}}, kWater);
    for (const auto& [time, measured] :
         {std::pair(1.997, 2.292), {2.547, 2.995}, {3.345, 4.134}, {5.091, 6.980}}) {
        run_to(time / std::sqrt(2 * kFall / kWide));
        std::vector<int> depths(8 * kWide);
        for (const Int3 at : cells_of()) ++depths[at.z];
        while (depths.back() < 4) depths.pop_back();
        EXPECT_NEAR(static_cast<double>(depths.size()) / kWide, measured, 0.18 * measured) << time;
    }
    EXPECT_EQ(cells_of().size(), 8 * 2 * kWide * kWide);
}

TEST_F(LiquidExperiment, ATankSloshesWithThePeriodOfLinearTheoryAndRests) {
    constexpr int kLength = 48;
    constexpr double kWaveNumber = std::numbers::pi / kLength;
    const Box tank{{}, {kLength, 24, 8}};
    start(tank.max);
    for (int x = 0; x < kLength; ++x)
        build({{x, 0, 0},
               {x + 1, 16 + static_cast<int>(std::lround(4 * std::cos(kWaveNumber * (x + 0.5)))), 8}},
              kWater);
    const double period = 2 * std::numbers::pi / std::sqrt(kFall * kWaveNumber * std::tanh(kWaveNumber * 16));
    const double first = mean_x(tank) - kLength / 2.0;
    for (const auto& [turns, low, high] :
         {std::tuple(0.25, -0.3, 0.3), {0.5, -1.05, -0.6}, {0.75, -0.4, 0.4}, {1, 0.45, 1.05}}) {
        run_to(turns * period);
        EXPECT_THAT((mean_x(tank) - kLength / 2.0) / first, AllOf(Gt(low), Lt(high))) << turns;
    }
    settle();
}

TEST_F(LiquidExperiment, AJetFollowsTorricelliAndItsVelocityCanBeAskedFor) {
    const Box tank{{0, 16, 0}, {25, 40, 24}};
    start({80, 40, 24});
    build({{}, {26, 40, 24}}, kStone);
    build(tank, kWater);
    dig({{25, 16, 10}, {26, 20, 14}});
    must(engine_.add_emitter({Edit{.shape = Box{{26, 0, 0}, {80, 2, 24}}, .mode = EditMode::kErase}, 1}));
    run_to(40);
    const double before = count_in(tank);
    run_to(120);
    const double head = (before + count_in(tank)) / 2 / (25 * 24) - 2;
    const double speed = std::sqrt(2 * kFall * head);
    EXPECT_THAT((before - count_in(tank)) / 80 / (16 * speed), AllOf(Gt(0.55), Lt(1.1)));
    const double range = 2 * std::sqrt(head * 13);
    EXPECT_NEAR(mean_x({{26, 2, 0}, {80, 8, 24}}) - 26, range, 0.2 * range);

    const std::vector<Vec3> velocities =
        done(engine_.world().liquid_velocities(std::vector<Vec3>{{24.5, 17, 11}, {2, 18, 2}, {60, 38, 2}}));
    EXPECT_THAT(velocities[0].x / 60 / speed, AllOf(Gt(0.2), Lt(1.1)));
    EXPECT_LT(length(velocities[1]), velocities[0].x / 5);
    EXPECT_EQ(velocities[2], Vec3{});
    EXPECT_FALSE(engine_.world().liquid_velocities(std::vector<Vec3>{{NAN, 0, 0}}).wait());
}

TEST_F(LiquidExperiment, AThinWallLetsNothingPassAndItsOtherSideFeelsNothing) {
    for (int offset = 0; offset < 8; ++offset) {
        SCOPED_TRACE(offset);
        const int slant = offset / 4;
        const auto wall_at = [&](int z) { return 12 + offset % 4 + slant * z; };
        start({32, 16, 8});
        build({{}, {6, 16, 8}}, kWater);
        for (int z = 0; z < 8; ++z) {
            build(box_at({wall_at(z), 0, z}, {1, 16, 1}), kStone);
            build({{wall_at(z) + 1, 0, z}, {32, 5, z + 1}}, kOil);
        }
        const std::vector<Int3> oil = cells_of(kOil);
        run_to(60);
        EXPECT_EQ(cells_of(kOil), oil);
        EXPECT_TRUE(std::ranges::all_of(cells_of(), [&](Int3 at) { return at.x < wall_at(at.z); }));
    }
}

TEST_F(LiquidExperiment, APrimedSiphonDrainsTheUpperTank) {
    const Box tank{{0, 20, 0}, {12, 28, 8}};
    start({40, 36, 8});
    build({{}, {24, 36, 8}}, kStone);
    dig({{0, 20, 0}, {12, 36, 8}});
    dig({{16, 0, 0}, {24, 8, 8}});
    for (const Box& part : {tank,
                            Box{{12, 20, 2}, {16, 22, 6}},
                            {{14, 20, 2}, {16, 33, 6}},
                            {{14, 31, 2}, {22, 33, 6}},
                            {{20, 8, 2}, {22, 33, 6}},
                            {{16, 0, 0}, {40, 9, 8}}})
        build(part, kWater);
    run_to(400);
    // Air gets in at a depth of 4, which is the height of the block that holds the inlet.
    EXPECT_LT(count_in(tank), 0.6 * static_cast<double>(tank.volume()));
}

TEST_F(LiquidExperiment, ASpringDoesNotKeepAnotherPoolFromResting) {
    start({64, 24, 8});
    build({{16, 0, 0}, {48, 24, 8}}, kStone);
    build({{}, {8, 12, 8}}, kWater);
    must(engine_.add_emitter(Emitter::spring(Box{{52, 12, 2}, {56, 14, 6}}, kWater, 4)));
    must(engine_.add_emitter({Edit{.shape = Box{{60, 4, 0}, {64, 24, 8}}, .mode = EditMode::kErase}, 1}));
    run_to(900);
    EXPECT_EQ(count_in({{}, {16, 6, 8}}), 16 * 6 * 8);
    EXPECT_EQ(done(engine_.world().liquid_velocities(std::vector<Vec3>{{8, 5, 4}}))[0], Vec3{});
}

TEST_F(LiquidExperiment, LavaAndWaterStayOnTheirOwnSides) {
    start({48, 16, 8});
    build({{}, {8, 14, 8}}, kLava);
    build({{36, 0, 0}, {48, 14, 8}}, kWater);
    run_to(150);
    EXPECT_EQ(count_in({{32, 0, 0}, {48, 16, 8}}, kLava), 0);
    EXPECT_GT(count_in({{}, {48, 16, 8}}, kStone), 0);
}

TEST_F(LiquidExperiment, ARaftFloatsByTheLiquidsDensityAndRaisesIt) {
    for (const auto& [liquid, density] : {std::pair(kWater, 1000.0), {kLava, 1500.0}}) {
        start({20, 24, 20});
        build({{}, {20, 10, 20}}, liquid);
        add_body(block_of({12, 8, 12}, kMetal), {10, 14.5, 10}, 375);
        settle();
        const double draft = 8 * 375 / density;
        EXPECT_NEAR(bodies()[0].position.y, 10 + draft * 144 / 400 - draft + 4, 0.7) << density;
        EXPECT_EQ(cells_of(liquid).size(), 4000);
        EXPECT_EQ(count_in({{6, 10, 6}, {14, 24, 14}}, liquid), 0);
    }
}

TEST_F(LiquidExperiment, AHullStaysDryUnlessItIsHoled) {
    for (const bool holed : {false, true}) {
        start({24, 24, 24});
        build({{}, {24, 12, 24}}, kWater);
        add_body(hull({16, 8, 16}, holed), {12, 16, 12}, 1300);
        run_to(holed ? 600 : 200);
        EXPECT_EQ(bodies()[0].position.y < 8, holed);
        EXPECT_EQ(count_in({{7, 12, 7}, {17, 24, 17}}) < 8, !holed);
    }
}

TEST_F(LiquidExperiment, AFloodCarriesACrateAndASwimmer) {
    start({128, 32, 24});
    build({{}, {32, 28, 24}}, kWater);
    add_body(block_of({6, 6, 6}, kWood), {44, 3, 5}, 600);
    engine_.physics().player() = Player{.position = {38, 0, 17}};
    run_to(110);
    EXPECT_GT(bodies()[0].position.x, 70);
    EXPECT_GT(engine_.physics().player()->position.x, 48);
}

TEST_F(LiquidExperiment, AWaderMakesWavesAndAFloodCarriesASheep) {
    start({96, 24, 16});
    build({{}, {96, 7, 16}}, kWater);
    engine_.physics().player() = Player{.position = {20, 0, 8}, .route = {{60, 8}}};
    run_to(60);
    EXPECT_GT(count_in({{0, 7, 0}, {96, 24, 16}}), 20);
    EXPECT_EQ(cells_of().size(), 96 * 7 * 16);

    start({96, 24, 16});
    build({{}, {24, 22, 16}}, kWater);
    engine_.physics().animals().push_back({.position = {30, 0, 8}});
    run_to(90);
    EXPECT_GT(engine_.physics().animals()[0].position.x, 55);
}

TEST_F(LiquidExperiment, APistonStopsOnAClosedTankAndSinksWhenThatIsOpened) {
    start({24, 40, 16});
    build({{}, {16, 28, 16}}, kStone);
    dig({{4, 2, 4}, {12, 28, 12}});
    build({{4, 2, 4}, {12, 20, 12}}, kWater);
    add_body(block_of({8, 12, 8}, kMetal), {8, 26, 8}, 7800);
    run_to(150);
    EXPECT_GT(bodies()[0].position.y, 24);
    dig({{12, 2, 6}, {16, 6, 10}});
    run_to(300);
    EXPECT_LT(bodies()[0].position.y, 18);
    EXPECT_EQ(cells_of().size(), 8 * 18 * 8);
}

TEST_F(LiquidExperiment, AThinPlateSweepsAChannelDryAtAnySpeed) {
    for (const double speed : {6, 16, 32, 60, 150}) {
        start({64, 40, 16});
        build({{7, 0, 0}, {64, 8, 16}}, kWater);
        must(engine_.physics().add_body(Body{.model = block_of({1, 40, 16}, kMetal),
                                             .position = {6.5, 20, 8},
                                             .velocity = {speed, 0, 0},
                                             .kinematic = true}));
        run_to(20 * 60 / speed);
        EXPECT_EQ(count_in({{}, {24, 40, 16}}), 0) << speed;
        EXPECT_EQ(cells_of().size(), 57 * 8 * 16) << speed;
    }
}

TEST_F(LiquidExperiment, AThinHullThatIsDroppedLetsNothingThroughItsBottom) {
    start({40, 64, 40});
    build({{}, {40, 16, 40}}, kWater);
    add_body(hull({16, 16, 16}, false), {20, 42, 20}, 700);
    run_to(55);
    const int bottom = static_cast<int>(bodies()[0].position.y) - 8;
    ASSERT_LT(bottom, 14);
    EXPECT_EQ(count_in({{14, bottom + 2, 14}, {26, bottom + 12, 26}}), 0);
}

TEST_F(LiquidExperiment, AHullThatIsPlacedInWaterStartsDry) {
    for (const bool kinematic : {false, true}) {
        start({40, 32, 32});
        build({{}, {40, 12, 32}}, kWater);
        must(engine_.physics().add_body(Body{.model = hull({24, 12, 16}, false),
                                             .position = {20, 13, 16},
                                             .density = 1300,
                                             .kinematic = kinematic}));
        run_to(120);
        EXPECT_GT(bodies()[0].position.y, 12) << kinematic;
        const int bottom = static_cast<int>(bodies()[0].position.y) - 6;
        EXPECT_EQ(count_in({{11, bottom + 2, 11}, {29, 32, 21}}), 0) << kinematic;
        EXPECT_EQ(cells_of().size(), 40 * 12 * 32);
    }
}

TEST_F(LiquidExperiment, ABucketOnLandAndAnOpenChestUnderWaterStayFull) {
    for (const Box water : {Box{{7, 1, 7}, {17, 7, 17}}, Box{{}, {24, 16, 24}}}) {
        start({24, 24, 24});
        build(water, kWater);
        add_body(hull({12, 8, 12}, false), {12, 4, 12}, 7800);
        run_to(20);
        EXPECT_EQ(count_in({{7, 1, 7}, {17, 7, 17}}), 600);
    }
}

TEST_F(LiquidExperiment, EachStepInViscositySlowsAColumnsCollapse) {
    int farthest = 64;
    for (const double viscosity : {0.0, 0.6, 0.8, 0.9, 0.95}) {
        MaterialTable table = MaterialTable::built_in();
        const MaterialId syrup = must(table.add(
            Material{.name = "syrup", .phase = Phase::kLiquid, .density = 1400, .viscosity = viscosity}));
        engine_ = must(Engine::create(device_, {.world = {{{}, {64, 24, 8}}, 3, table}}));
        build({{}, {12, 20, 8}}, syrup);
        run_to(60);
        const int front = std::ranges::max(cells_of(syrup), {}, &Int3::x).x;
        EXPECT_THAT(front, AllOf(Gt(12), Lt(farthest))) << viscosity;
        farthest = front;
    }
    EXPECT_LT(farthest, 20);
}

TEST_F(LiquidExperiment, ABlastUnderWaterThrowsItAndKeepsIt) {
    start({32, 48, 32});
    build({{}, {32, 16, 32}}, kWater);
    engine_.add(Explosion{.center = {16, 8, 16}, .radius = 8});
    run_to(30);
    EXPECT_GT(count_in({{0, 18, 0}, {32, 48, 32}}), 200);
    EXPECT_EQ(cells_of().size(), 32 * 16 * 32);
}

TEST_F(LiquidExperiment, AWheelTurnsUnderASpout) {
    start({32, 44, 8});
    CellGrid cross = must(CellGrid::create({{}, {24, 24, 8}}));
    for_each_in(cross.box(), [&](Int3 at) {
        if (std::abs(at.x - 11.5) < 1 || std::abs(at.y - 11.5) < 1) cross.set(at, Cell::of(kWood));
    });
    const BodyId wheel = add_body(std::make_shared<const Model>(std::move(cross)), {16, 20, 4}, 600);
    must(engine_.physics().add_joint(
        Joint{.kind = JointKind::kHinge, .a = wheel, .at = {16, 20, 4}, .axis = {0, 0, 1}}));
    must(engine_.add_emitter(Emitter::spring(Box{{22, 36, 2}, {26, 40, 6}}, kWater, 2)));
    must(engine_.add_emitter({Edit{.shape = Box{{}, {32, 2, 8}}, .mode = EditMode::kErase}, 1}));
    run_to(150);
    EXPECT_LT(bodies()[0].spin.z, -0.3);
}

TEST_F(LiquidExperiment, ASaveAndAnUndoCarryTheFieldAndItsDrops) {
    start({40, 24, 12});
    build({{}, {12, 20, 12}}, kWater);
    add_body(block_of({4, 4, 4}, kWood), {20, 2, 6}, 600);
    run_to(37);
    const ScratchFolder folder;
    must(engine_.save(folder / "flood.scree").wait());
    engine_.checkpoint();
    run_to(80);
    const uint64_t straight = done(engine_.state_hash());
    must(engine_.undo().wait());
    run_to(80);
    EXPECT_EQ(done(engine_.state_hash()), straight);
    engine_ = must(Engine::open(device_, folder / "flood.scree"));
    run_to(80);
    EXPECT_EQ(done(engine_.state_hash()), straight);
}

}  // namespace
}  // namespace scree::test
