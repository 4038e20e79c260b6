// Whole scenes whose outcome anyone can predict.
#include <gmock/gmock.h>
#include <scree/engine_export.h>

#include "engine/site.h"

namespace scree::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

class SolidExperiment : public Site {
protected:
    /// Of a material's cells, in the grid and in bodies.
    double mean_height(MaterialId material) {
        double sum = 0;
        double cells = 0;
        for_each_filled(must(export_cells(engine_)).model.cells, [&](Int3 at, Cell cell) {
            if (cell.material() != material) return;
            sum += at.y + 0.5;
            ++cells;
        });
        return sum / cells;
    }
};

TEST_F(SolidExperiment, ALopsidedCabinFallsWhenItsPostIsCut) {
    build({{14, kGround, 14}, {18, 30, 18}}, kWood);
    build({{10, 30, 10}, {30, 36, 22}}, kMetal);
    MaterialCounts expected = all_matter(engine_);
    must(engine_.run(9));
    EXPECT_TRUE(bodies().empty());
    dig({{14, 6, 14}, {18, 10, 18}});
    settle();
    expected[kWood] -= 4 * 4 * 4;
    EXPECT_LT(mean_height(kMetal), 20);
    EXPECT_EQ(all_matter(engine_), expected);
}

TEST_F(SolidExperiment, ABridgeStandsOnOnePierAndFallsWithNone) {
    const Box left{{4, kGround, 12}, {8, 30, 20}};
    const Box right{{40, kGround, 12}, {44, 30, 20}};
    build(left, kStone);
    build(right, kStone);
    build({{4, 30, 12}, {44, 33, 20}}, kMetal);
    dig(left);
    settle();
    EXPECT_EQ(mean_height(kMetal), 31.5);
    dig(right);
    settle();
    EXPECT_NEAR(mean_height(kMetal), kGround + 1.5, 0.5);
}

TEST_F(SolidExperiment, AFloatingIslandStaysAndThePartThatIsCutOffFalls) {
    const Box neck{{28, 32, 14}, {32, 34, 18}};
    build({{4, 30, 8}, {28, 36, 24}}, kStone);
    build(neck, kStone);
    build({{32, 30, 10}, {40, 36, 22}}, kMetal);
    dig(neck);
    settle();
    EXPECT_EQ(mean_height(kStone), 33);
    EXPECT_LT(mean_height(kMetal), kGround + 5);
}

TEST_F(SolidExperiment, ARoofFallsWhenItsLegsHaveBurnt) {
    build({{14, 16, 6}, {34, 19, 26}}, kMetal);
    for (const Int3 foot : {Int3{16, 0, 8}, Int3{30, 0, 8}, Int3{16, 0, 22}, Int3{30, 0, 22}}) {
        build(box_at(foot + Int3{0, kGround, 0}, {2, 14, 2}), kWood);
        build(box_at(foot + Int3{0, 4, 0}, {2, 4, 2}), kBurningWood);
    }
    settle();
    EXPECT_LT(mean_height(kMetal), 11);
}

TEST_F(SolidExperiment, ABlastThrowsACrateAndDebris) {
    build({{}, {48, 10, 32}}, kStone);
    must(engine_.physics().add_body(
        {.model = block_of({4, 4, 4}, kMetal), .position = {22, 12, 16}, .density = 500}));
    must(engine_.run(10));
    engine_.add(Explosion{{12, 10, 16}, 10});
    settle();
    EXPECT_GT(bodies().at(0).position.x, 28);
    EXPECT_GT(count({{27, 0, 0}, kYard.max}).materials[kGravel], 5);
}

TEST_F(SolidExperiment, SandLiesOnABodyAndOnSmoothTerrainAndLiftsNothing) {
    must(engine_.physics().add_body({.model = block_of({16, 8, 16}, kMetal), .position = {10, 6, 16}}));
    must(engine_.smooth().build(Box{{24, kGround, 4}, {47, 10, 28}}, kStone));
    for (const int x : {8, 34}) build(box_at({x, 20, 14}, {4, 6, 4}), kSand);
    settle();
    EXPECT_THAT(bodies().at(0).position.y, AllOf(Gt(5.7), Lt(6.3)));
    EXPECT_EQ(count({{0, 9, 0}, kYard.max}).materials[kSand], 2 * 4 * 6 * 4);
}

TEST_F(SolidExperiment, WhatASlabThrowsUpInAPoolLandsAgain) {
    build({{}, {48, 6, 32}}, kSand);
    build({{0, 6, 0}, {48, 10, 32}}, kWater);
    must(engine_.physics().add_body({.model = block_of({44, 6, 28}, kMetal), .position = {24, 40, 16}}));
    const MaterialCounts before = all_matter(engine_);
    settle();
    EXPECT_TRUE(done(engine_.world().flying_cells()).empty());
    EXPECT_EQ(all_matter(engine_), before);
}

TEST_F(SolidExperiment, SlowFramesDoNotFallBehindWhileThingsAreCut) {
    constexpr int kFrames = 30;
    constexpr int kTicksInFrame = 8;
    engine_.physics().player() = Player{.position = {24, kGround, 16}};
    for (int frame = 0; frame < kFrames; ++frame) {
        engine_.poll();
        dig(box_at({frame, 1, 2}, {1, 1, 1}));
        engine_.step(kTicksInFrame);
        must(device_.wait_idle());
    }
    EXPECT_GT(engine_.world().tick(), (kFrames - 5) * kTicksInFrame);
}

TEST_F(SolidExperiment, ABodyOfLooseMaterialKeepsItsCells) {
    must(engine_.physics().add_body({.model = block_of({6, 6, 6}, kWater), .position = {10, 12, 16}}));
    must(engine_.physics().add_body({.model = block_of({6, 6, 6}, kSand), .position = {30, 12, 16}}));
    const MaterialCounts before = all_matter(engine_);
    must(engine_.run(40));
    EXPECT_EQ(all_matter(engine_), before);
}

TEST_F(SolidExperiment, ACrateThatFallsOnThePlayerStaysWhole) {
    engine_.physics().player() = Player{.position = {24, kGround, 16}};
    must(engine_.physics().add_body({.model = block_of({6, 6, 6}, kWood), .position = {24, 36, 16}}));
    must(engine_.run(90));
    EXPECT_EQ(bodies().size(), 1);
    EXPECT_NEAR(engine_.physics().player().value_or(Player()).position.y, kGround, 0.5);
}

}  // namespace
}  // namespace scree::test
