// Bodies among cells: what tools, rays, fire and sand do to them, and they to sand.
#include <gmock/gmock.h>

#include "engine/site.h"

namespace scree::test {
namespace {

class AmongCells : public Site {
protected:
    BodyId lay(Int3 size, MaterialId material, double height = 0) {
        return must(engine_.physics().add_body(
            {.model = block_of(size, material), .position = {24, kGround + height + size.y / 2.0, 16}}));
    }
};

TEST_F(AmongCells, RaysHitABodyAndAnAimedDigCutsItInTwo) {
    const BodyId beam = lay({20, 3, 3}, kWood);
    const Ray down{{24.5, 40, 16.2}, {0, -1, 0}};
    const Hit hit = done(engine_.world().cast({&down, 1})).at(0).value();
    EXPECT_EQ(hit.body, beam);
    EXPECT_EQ(hit.material, kWood);
    EXPECT_EQ(hit.normal, (Int3{0, 1, 0}));
    EXPECT_NEAR(hit.distance, 40 - kGround - 3, 1e-6);
    EXPECT_EQ(done(engine_.world().cast({&down, 1}, {kSoil})).at(0).value().body, 0);

    const EditReport report = done(engine_.world().edit_at({down}, erase(Box{{-1, -2, -3}, {1, 1, 4}})));
    EXPECT_EQ(report.hit.value().body, beam);
    EXPECT_EQ(report.removed[kWood], 2 * 3 * 3);
    EXPECT_EQ(report.removed[kSoil], 0);
    ASSERT_EQ(bodies().size(), 2);
    EXPECT_EQ(bodies()[0].id, beam);
    EXPECT_THAT((std::array{bodies()[0].position.x, bodies()[1].position.x}),
                testing::UnorderedElementsAre(18.5, 29.5));
}

TEST_F(AmongCells, PaintAndFiltersWorkOnABody) {
    lay({4, 4, 4}, kWood);
    const Box around{{10, kGround, 10}, {24, 20, 30}};
    EXPECT_EQ(
        done(engine_.add(Edit{.shape = around, .mode = EditMode::kPaint, .color = Rgb{9, 8, 7}})).painted,
        32);
    EXPECT_EQ(bodies()[0].model->palette.at(0).color, (Rgb{9, 8, 7}));
    engine_.add(Edit{.shape = around, .mode = EditMode::kErase, .filter = {kStone}});
    done(engine_.add(Edit{.shape = around, .material = kIce, .filter = {kWood}}));
    EXPECT_EQ(in_bodies(engine_)[kIce], 32);
    EXPECT_EQ(in_bodies(engine_)[kWood], 32);
}

TEST_F(AmongCells, ATurnedBodyBurnsAway) {
    must(engine_.physics().add_body({.model = block_of({6, 3, 5}, kWood),
                                     .position = {24, kGround + 1.5, 16},
                                     .rotation = Rotation::about({0, 1, 0}, 0.6)}));
    must(engine_.add_emitter(
        {Edit{.shape = Box{{18, kGround, 10}, {30, 4, 22}}, .material = kFire, .filter = {kAir}}, 4, 0, 40}));
    must(engine_.run(40));
    EXPECT_GT(in_bodies(engine_)[kBurningWood], 20);
    for (int i = 0; i < 20 && !bodies().empty(); ++i) must(engine_.run(40));
    EXPECT_TRUE(bodies().empty());
    EXPECT_LT(all_matter(engine_)[kWood], 10);
}

TEST_F(AmongCells, EachCellOfAcidEatsAboutOneOfABody) {
    lay({12, 6, 12}, kMetal);
    build({{22, 9, 14}, {26, 11, 18}}, kAcid);
    build({{0, 0, 0}, {48, kGround, 32}}, kGlass);
    must(engine_.run(240));
    const MaterialCounts left = all_matter(engine_);
    const auto spent = static_cast<double>(32 - left[kAcid]);
    EXPECT_GT(spent, 8);
    EXPECT_NEAR(static_cast<double>(12 * 6 * 12 - left[kMetal]), spent, 3);
}

TEST_F(AmongCells, SandHeapsOnACrateAndFallsWhenThatGoes) {
    const BodyId crate = lay({14, 6, 14}, kMetal);
    build({{22, 20, 14}, {26, 26, 18}}, kSand);
    settle();
    EXPECT_EQ(count({{0, kGround + 6, 0}, kYard.max}).materials[kSand], 96);
    EXPECT_NEAR(bodies()[0].position.y, kGround + 3, 0.1);
    must(engine_.physics().remove_body(crate));
    settle();
    EXPECT_EQ(count({{}, {48, kGround + 4, 32}}).materials[kSand], 96);
}

TEST_F(AmongCells, SandDoesNotLiftOrFillThePlayer) {
    engine_.physics().player() = Player{.position = {24, kGround, 16}};
    build({{21, 24, 13}, {27, 40, 19}}, kSand);
    settle();
    EXPECT_NEAR(engine_.physics().player()->position.y, kGround, 0.1);
    EXPECT_EQ(count({{23, kGround, 15}, {25, kGround + 14, 17}}).cells, 0);
    EXPECT_EQ(all_matter(engine_)[kSand], 6 * 16 * 6);
}

TEST_F(AmongCells, AFallingSlabPushesSandAside) {
    build({{20, kGround, 12}, {28, kGround + 3, 20}}, kSand);
    settle();
    lay({12, 3, 12}, kMetal, 36);
    settle();
    EXPECT_LT(bodies()[0].position.y, kGround + 3.2);
    EXPECT_EQ(count().materials[kSand], 192);
    EXPECT_GT(192 - count({{18, 0, 10}, {30, 48, 22}}).materials[kSand], 40);
}

TEST_F(AmongCells, WaterStaysInASmoothBowlUntilThatIsDug) {
    must(engine_.smooth().build(Box{{10, 0, 4}, {38, 16, 28}}, kSoil));
    must(engine_.smooth().dig(Sphere{{24, 17, 16}, 8}));
    build({{22, 20, 14}, {26, 26, 18}}, kWater);
    settle();
    EXPECT_EQ(count({{0, 9, 0}, kYard.max}).materials[kWater], 96);
    must(engine_.smooth().dig(Box{{20, 0, 12}, {28, 16, 20}}));
    settle();
    EXPECT_EQ(count({{}, {48, 5, 32}}).materials[kWater], 96);
}

TEST_F(AmongCells, GlassShattersInAFallThatStoneSurvives) {
    for (const MaterialId material : {kGlass, kStone}) {
        for (const Body& body : bodies()) must(engine_.physics().remove_body(body.id));
        const MaterialCounts before = all_matter(engine_);
        lay({8, 4, 8}, material, 36);
        settle();
        EXPECT_EQ(all_matter(engine_)[material] - before[material], 256);
        EXPECT_EQ(bodies().size() == 1 && in_bodies(engine_)[material] == 256, material == kStone);
    }
}

TEST_F(AmongCells, ABlastThrowsSandAndWaterAndKeepsThem) {
    build({{20, kGround, 12}, {24, 5, 20}}, kSand);
    build({{24, kGround, 12}, {28, 5, 20}}, kWater);
    const EditReport report = done(engine_.world().explode({{24, 4, 16}, 12, {kSand, kWater}}));
    const std::vector<FlyingCell> flying = done(engine_.world().flying_cells());
    EXPECT_EQ(flying.size(), 192);
    EXPECT_EQ(report.placed[kSand], report.removed[kSand]);
    EXPECT_FALSE(done(engine_.simulation().activity()).at_rest);
    settle();
    EXPECT_EQ(count().materials[kSand], 96);
    EXPECT_GT(96 - count({{12, 0, 4}, {36, 48, 28}}).materials[kSand], 40);
}

TEST_F(AmongCells, AFlyingCellFollowsAParabola) {
    build(box_at({24, 30, 16}), kSand);
    engine_.world().explode({{24.5, 29, 16.5}, 4, {kSand}});
    const FlyingCell start = done(engine_.world().flying_cells()).at(0);
    must(engine_.run(30));
    const Vec3 expected = start.position + start.velocity * 0.5 - Vec3{0, 78.48 * 0.25 / 2, 0};
    EXPECT_LT(length(done(engine_.world().flying_cells()).at(0).position - expected), 0.5);
}

}  // namespace
}  // namespace scree::test
