// What is cut off falls.
#include <gmock/gmock.h>

#include "engine/site.h"

namespace scree::test {
namespace {

class Falling : public Site {
protected:
    static constexpr Box kSlab{{10, 20, 10}, {26, 23, 22}};
    static constexpr Box kPost{{16, kGround, 14}, {19, 20, 17}};

    void build_table(MaterialId post) {
        build(kPost, post);
        build(kSlab, kMetal);
    }
    void expect_slab_fell() {
        EXPECT_EQ(count().materials[kMetal], 0);
        EXPECT_EQ(in_bodies(engine_)[kMetal], kSlab.volume());
    }
};

TEST_F(Falling, APieceStartsWhereItsCellsWereAndIsNeverMissingOrDoubled) {
    build_table(kStone);
    dig(kPost);
    int ticks = 0;
    for (; bodies().empty() && ticks < 8; ++ticks) {
        must(engine_.run(1));
        ASSERT_EQ(all_matter(engine_)[kMetal], kSlab.volume());
    }
    ASSERT_EQ(bodies().size(), 1);
    EXPECT_EQ(bodies()[0].position, kSlab.center());
    must(engine_.run(2));
    EXPECT_LT(bodies()[0].position.y, kSlab.center().y);
    settle();
    EXPECT_NEAR(bodies()[0].position.y, kGround + 1.5, 0.2);
}

TEST_F(Falling, NothingFallsWhileCollapseIsOffOrWithoutAChange) {
    build_table(kStone);
    build({{30, 30, 10}, {36, 33, 16}}, kWood);
    engine_.set_collapse(false);
    dig(kPost);
    engine_.set_collapse(true);
    dig({{28, 0, 8}, {38, 29, 18}});
    settle();
    EXPECT_TRUE(bodies().empty());
    EXPECT_EQ(count().materials[kMetal], kSlab.volume());
}

TEST_F(Falling, UndoBringsTheCellsBackAndTakesTheBodyAway) {
    build_table(kStone);
    const uint64_t before = done(engine_.state_hash());
    engine_.checkpoint();
    dig(kPost);
    must(engine_.run(20));
    expect_slab_fell();
    must(engine_.undo().wait());
    EXPECT_TRUE(bodies().empty());
    EXPECT_EQ(done(engine_.state_hash()), before);
}

TEST_F(Falling, WhenItsLastSupportMelts) {
    build_table(kIce);
    build({{15, kGround, 13}, {20, kGround + 3, 18}}, kLava);
    build(kPost, kIce);
    must(engine_.add_emitter(
        {Edit{.shape = Box{{15, 12, 13}, {20, 13, 18}}, .material = kFire, .filter = {kAir}}, 2, 0, 400}));
    for (int i = 0; i < 40 && bodies().empty(); ++i) must(engine_.run(10));
    expect_slab_fell();
}

TEST_F(Falling, WhenMoreSolidsGoInOneTickThanItsListOfEventsHolds) {
    MaterialTable materials = MaterialTable::built_in();
    const MaterialId brittle = must(materials.add(Material{.name = "brittle", .decay = {kAir, 1}}));
    engine_ = must(Engine::create(device_, {.world = {.bounds = kYard, .materials = materials}}));
    build({{}, {kYard.max.x, kSlab.min.y, kYard.max.z}}, brittle);
    build(kSlab, kMetal);
    build({{30, 40, 10}, {36, 43, 16}}, kWood);
    must(engine_.run(8));
    expect_slab_fell();
    EXPECT_EQ(bodies().size(), 1);
}

TEST_F(Falling, WhenAcidEatsItsLastSupport) {
    build({{12, kGround, 10}, {22, 8, 20}}, kGlass);
    build({{13, kGround + 1, 11}, {21, 8, 19}}, kAcid);
    build({{16, kGround + 1, 14}, {17, 20, 15}}, kWood);
    build(kSlab, kMetal);
    for (int i = 0; i < 30 && bodies().empty(); ++i) must(engine_.run(4));
    expect_slab_fell();
}

TEST_F(Falling, WhenTheSandUnderItRunsAwayButNotWhileItStays) {
    // Both heights of a brick's side, and both of a block's.
    for (const int top : {15, 16}) {
        engine_ = must(Engine::create(device_, {.world = {kYard}}));
        const Box slab{{16, top, 12}, {22, top + 2, 18}};
        build({{13, 0, 9}, {25, top - 1, 21}}, kGlass);
        build({{14, 8, 10}, {24, top - 1, 20}}, kSand);
        build({{15, top - 1, 11}, {23, top, 19}}, kSand);
        build({{14, 0, 10}, {24, 7, 20}}, kAir);
        build(slab, kMetal);
        dig({{16, top + 1, 12}, {17, top + 2, 13}});
        settle();
        ASSERT_TRUE(bodies().empty());
        dig({{17, 7, 13}, {21, 8, 17}});
        settle();
        EXPECT_EQ(in_bodies(engine_)[kMetal], slab.volume() - 1) << top;
    }
}

TEST_F(Falling, SandThatItHoldsItselfDoesNotHoldIt) {
    build_table(kStone);
    build({{12, 21, 12}, {14, 22, 14}}, kSand);
    dig(kPost);
    must(engine_.run(8));
    EXPECT_EQ(in_bodies(engine_)[kMetal], kSlab.volume() - 4);
    EXPECT_EQ(all_matter(engine_)[kSand], 4);
}

TEST_F(Falling, SandThatPoursPastAFloatingIslandLeavesItThere) {
    build(kSlab, kMetal);
    build({{6, 26, 6}, {14, 40, 26}}, kSand);
    settle();
    EXPECT_EQ(count(kSlab).materials[kMetal], kSlab.volume());
}

TEST_F(Falling, SandAtItsSideGivesNoSupport) {
    build({{0, kGround, 0}, {48, 12, 32}}, kSand);
    build({{16, kGround, 14}, {19, 20, 17}}, kMetal);
    build({{16, kGround, 14}, {19, 6, 17}}, kStone);
    engine_.add(place(Box{{16, 5, 14}, {19, 6, 17}}, kWater));
    must(engine_.run(5));
    EXPECT_EQ(count().materials[kMetal], 0);
}

TEST_F(Falling, WhenTheSmoothTerrainUnderItIsDug) {
    must(engine_.smooth().build(Box{{12, 0, 8}, {24, 20, 24}}, kSoil));
    build(kSlab, kMetal);
    dig({{10, 22, 10}, {11, 23, 11}});
    settle();
    ASSERT_TRUE(bodies().empty());
    must(engine_.smooth().dig(Box{{4, 12, 2}, {32, 30, 30}}));
    settle();
    ASSERT_EQ(bodies().size(), 1);
    EXPECT_NEAR(bodies()[0].position.y, 13.5, 0.6);
}

TEST_F(Falling, AThousandCutsInOneTickAreAllFollowedUp) {
    build({{0, 40, 0}, {48, 41, 32}}, kStone);
    build({{0, kGround, 0}, {1, 40, 1}}, kStone);
    std::vector<Int3> stems;
    for_each_in({{0, 0, 0}, {23, 3, 15}},
                [&](Int3 at) { stems.push_back({2 + 2 * at.x, 39 - 12 * at.y, 2 + 2 * at.z}); });
    engine_.set_collapse(false);
    for (int level = 1; level < 3; ++level)
        engine_.add(place(Box{{0, 40 - 12 * level, 0}, {48, 41 - 12 * level, 32}}, kStone));
    for (const Int3 stem : stems) engine_.add(place(Box{stem - Int3{0, 1, 0}, stem + Int3{1, 1, 1}}, kWood));
    engine_.set_collapse(true);
    for (const Int3 stem : stems) dig(box_at(stem));
    must(engine_.run(12));
    EXPECT_EQ(done(engine_.world().flying_cells()).size(), stems.size());
    EXPECT_EQ(count().materials[kWood], 0);
}

TEST_F(Falling, CrumbsKeepTheirMaterialAndColor) {
    build(kPost, kStone);
    engine_.add(Edit{.shape = Box{{16, 20, 14}, {18, 22, 16}}, .material = kWood, .color = Rgb{1, 2, 3}});
    dig(kPost);
    settle();
    EXPECT_TRUE(bodies().empty());
    const std::vector<Cell> landed = done(engine_.world().read({{0, kGround, 0}, {48, 6, 32}}));
    EXPECT_EQ(std::ranges::count(landed, Cell::of(kWood, 1)), 8);
}

TEST_F(Falling, ATreeTopplesAndTakesItsLooseLeavesAlong) {
    build({{22, kGround, 15}, {24, 20, 17}}, kWood);
    build({{19, 20, 12}, {27, 25, 20}}, kLeaves);
    build(box_at({27, 25, 20}), kLeaves);
    build(box_at({28, 26, 21}), kLeaves);
    dig({{22, 4, 15}, {24, 6, 17}});
    settle();
    EXPECT_LT(count().bounds.max.y, 8);
    ASSERT_FALSE(bodies().empty());
    EXPECT_LT(bodies()[0].position.y, 9);
}

TEST_F(Falling, ALargeCrownDoesNotHangOnAStrayLeaf) {
    build({{22, kGround, 15}, {24, 12, 17}}, kWood);
    build({{6, 12, 4}, {40, 25, 28}}, kLeaves);
    // Only an edge joins this one to the crown.
    build(box_at({5, 11, 10}), kLeaves);
    dig({{22, 4, 15}, {24, 6, 17}});
    must(engine_.run(8));
    EXPECT_EQ(count().materials[kLeaves], 0);
}

TEST_F(Falling, APieceAcrossTheWindowsSideWaitsUntilTheWindowCoversIt) {
    const Edit ground{.shape = Box{{-5000, 0, -5000}, {5000, 4, 5000}}};
    const Edit post{.shape = Box{{110, 4, 0}, {114, 20, 4}}};
    const Edit beam{.shape = Box{{110, 20, 0}, {150, 23, 4}}, .material = kMetal};
    engine_ = must(Engine::create(
        device_, {.land = Land{.additions = {ground, post, beam}, .window = Int3{256, 256, 256}}}));
    engine_.add(erase(post.shape));
    settle();
    ASSERT_TRUE(bodies().empty());
    const ScratchFolder folder;
    must(engine_.save(folder / "beam.scree").wait());
    engine_ = must(Engine::open(device_, folder / "beam.scree"));
    engine_.follow({64, 0, 0});
    must(engine_.run(10));
    ASSERT_EQ(in_bodies(engine_)[kMetal], 40 * 3 * 4);

    // It is still there when the window comes back.
    engine_.follow({-400, 0, 0});
    must(engine_.run(10));
    engine_.follow({64, 0, 0});
    settle();
    EXPECT_NEAR(bodies().at(0).position.y, 5.5, 0.3);
}

TEST_F(Falling, PastTheLimitTheSmallestPieceCrumblesAndNothingIsLost) {
    const auto pebble = block_of({1, 1, 1}, kGlass);
    for (size_t i = 0; i + 1 < kMaxBodies; ++i) {
        const auto place = static_cast<int>(i);
        const Vec3 far_above = to_vec3(Int3{4, 100, 4} + Int3{place % 16, place / 256, place / 16 % 16} * 2);
        must(engine_.physics().add_body({.model = pebble, .position = far_above, .kinematic = true}));
    }
    build_table(kStone);
    build({{34, kGround, 14}, {37, 16, 17}}, kWood);
    dig({{34, kGround, 14}, {37, 8, 17}});
    must(engine_.run(6));
    dig(kPost);
    const MaterialCounts before = all_matter(engine_);
    must(engine_.run(8));
    EXPECT_EQ(bodies().size(), kMaxBodies);
    EXPECT_EQ(in_bodies(engine_)[kWood], 0);
    expect_slab_fell();
    EXPECT_EQ(all_matter(engine_), before);
}

}  // namespace
}  // namespace scree::test
