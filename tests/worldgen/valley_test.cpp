#include <gmock/gmock.h>
#include <scree/engine.h>
#include <scree/terrain.h>

#include <set>

#include "support/support.h"

namespace scree::test {
namespace {

class ValleyLand : public testing::Test {
protected:
    Engine cut(const Box& box, uint64_t seed = 1, bool allow_sleep = true) {
        Engine engine = must(Engine::create(device_, {{box, seed}, {.allow_sleep = allow_sleep}}));
        must(engine.add(Valley{}).wait());
        return engine;
    }
    std::vector<MapPoint> map(const MapDesc& area, uint64_t seed = 1, WorldShape shape = {}) {
        return must(read_map(device_, {.shape = shape}, seed, area));
    }
    /// A box around the first place near the origin that is `wanted`, given it and the place 16 cells along
    /// x.
    Box find(uint64_t seed, Int3 size, const std::function<bool(const MapPoint&, const MapPoint&)>& wanted) {
        const std::vector<MapPoint> points = map({-2048, -2048, 256, 256, 16}, seed);
        for (int i = 0; i + 1 < std::ssize(points); ++i) {
            if (i % 256 == 255 || !wanted(points[i], points[i + 1])) continue;
            const Int3 low{i % 256 * 16 - 2048 - size.x / 2, points[i].height - 10,
                           i / 256 * 16 - 2048 - size.z / 2};
            return {low, low + size};
        }
        throw std::runtime_error("there is no such place");
    }
    static bool is_sill(const MapPoint& one, const MapPoint& next) {
        return one.water && next.water && one.water != next.water;
    }

    Device device_ = make_device();
};

// A released generator never changes. The H100 gives the same hashes.
TEST_F(ValleyLand, ItsCellsArePinned) {
    EXPECT_EQ(must(cut({{-64, 0, -64}, {64, 256, 64}}).world().count().wait()).hash, 0xc314c56c954c91f8);
    const Int3 distant{1'000'000'000, -128, -1'000'000'000};
    EXPECT_EQ(must(cut({distant, distant + Int3{64, 1024, 64}}, 7).world().count().wait()).hash,
              0xfcd12d26a22b7122);
}

TEST_F(ValleyLand, ABoxAloneIsAsInALargerOne) {
    const Box large = find(1, {160, 110, 160}, is_sill);
    const Box small{large.min + Int3{51, 3, 45}, large.max - Int3{37, 9, 58}};
    const Census alone = must(cut(small).world().count().wait());
    EXPECT_EQ(alone.hash, must(cut(large).world().count(small).wait()).hash);
    EXPECT_GT(alone.materials[kWater], 0);
}

TEST_F(ValleyLand, RiversRestWithEveryBrickAwake) {
    for (const uint64_t seed : {1, 2}) {
        Engine engine = cut(find(seed, {40, 24, 32}, is_sill), seed, false);
        const Census before = must(engine.world().count().wait());
        ASSERT_GT(before.materials[kWater], 500);
        must(engine.run(120));
        EXPECT_EQ(must(engine.world().count().wait()).hash, before.hash);
    }
}

TEST_F(ValleyLand, NoWaterStandsBesideAnythingLower) {
    for (const uint64_t seed : {1, 2, 4, 5}) {
        const Box box = find(seed, {400, 1, 400}, [](const MapPoint& one, const MapPoint& next) {
            return one.water > 0 && !next.water;
        });
        const std::vector<MapPoint> points = map({box.min.x, box.min.z, 400, 400}, seed);
        for (int i = 401; i < 399 * 400 - 1; ++i) {
            for (const int other : {i - 1, i + 1, i - 400, i + 400}) {
                if (!points[i].water || i % 400 == 0 || i % 400 == 399) continue;
                ASSERT_GE(points[other].water.value_or(points[other].height + 1), *points[i].water)
                    << seed << " " << i;
            }
        }
    }
}

TEST_F(ValleyLand, ARiverRunsIntoATrench) {
    const Box box = find(1, {64, 40, 32}, [](const MapPoint& one, const MapPoint& next) {
        return one.water && *one.water > one.height + 5 && !next.water;
    });
    Engine engine = cut(box);
    const Int3 bed = box.min + Int3{32, 10, 16};
    const Box trench{bed + Int3{0, 1, -2}, bed + Int3{28, 30, 2}};
    const Box end{trench.min + Int3{22, 0, 0}, trench.max};
    must(engine.add(Edit{.shape = trench, .mode = EditMode::kErase, .filter = ~MaterialSet{kWater}}).wait());
    ASSERT_EQ(must(engine.world().count(end).wait()).materials[kWater], 0);
    must(engine.run(200));
    EXPECT_GT(must(engine.world().count(end).wait()).materials[kWater], 20);
}

TEST_F(ValleyLand, TreesAreWoodAndLeavesAndBurn) {
    const Box box = find(4, {96, 110, 96}, [](const MapPoint& one, const MapPoint& next) {
        return one.biome == Biome::kForest && !one.water && next.grass;
    });
    Engine engine = cut(box, 4);
    const Census before = must(engine.world().count().wait());
    ASSERT_GT(before.materials[kWood], 100);
    must(engine
             .add(Edit{.shape = Box{box.min + Int3{0, 50, 0}, {box.max.x, box.min.y + 53, box.max.z}},
                       .material = kFire,
                       .filter = {kAir}})
             .wait());
    must(engine.run(100));
    EXPECT_LT(must(engine.world().count().wait()).materials[kLeaves], before.materials[kLeaves] * 9 / 10);
}

TEST_F(ValleyLand, EverySeedHasSixBiomesGrasslandAndAllGrass) {
    for (uint64_t seed = 0; seed < 36; ++seed) {
        std::set<Biome> biomes;
        std::set<GrassHeight> heights;
        std::set<GrassHealth> healths;
        int grassland = 0;
        int towns = 0;
        for (const MapPoint& point :
             map({-64000, -64000, 125, 125, 1024}, seed, static_cast<WorldShape>(seed % 3))) {
            biomes.insert(point.biome);
            grassland += point.biome == Biome::kGrassland ? 1 : 0;
            towns += point.settlement ? 1 : 0;
            if (point.grass) heights.insert(point.grass->height);
            if (point.grass) healths.insert(point.grass->health);
        }
        EXPECT_GE(biomes.size(), 6) << seed;
        EXPECT_GE(grassland, 125 * 125 * 3 / 100) << seed;
        EXPECT_GT(towns, 0) << seed;
        EXPECT_EQ(heights.size(), 4) << seed;
        EXPECT_EQ(healths.size(), 7) << seed;
    }
}

TEST_F(ValleyLand, AnIslandIsAloneInTheSea) {
    for (const MapPoint& point : map({-200'000, 90'000, 200, 20, 2000}, 5, WorldShape::kIsland))
        ASSERT_EQ(point.biome, Biome::kSea);
}

// The table of the grassland, restated.
bool is_allowed(Moisture moisture, Drainage drainage, const GrassKind& kind) {
    using enum GrassHealth;
    const auto is = [&](GrassHeight height, std::initializer_list<GrassHealth> healths) {
        return kind.height == height && std::ranges::count(healths, kind.health) > 0;
    };
    const bool thrives =
        is(GrassHeight::kLong, {kLight, kPale, kLime}) || is(GrassHeight::kMedium, {kLight, kPale, kWilted});
    if (moisture == Moisture::kSeverelyDry) return kind.height == GrassHeight::kSurface;
    if (moisture == Moisture::kModeratelyDry) return kind.height <= GrassHeight::kShort;
    if (moisture == Moisture::kModeratelyWet) return drainage != Drainage::kGood || thrives;
    if (moisture == Moisture::kSeverelyWet) {
        if (drainage == Drainage::kPoor) return is(GrassHeight::kLong, {kWilted, kFlooded});
        if (drainage == Drainage::kModerate) return thrives || is(GrassHeight::kLong, {kWilted});
        return drainage != Drainage::kRapid || thrives;
    }
    if (drainage == Drainage::kImperfect)
        return is(GrassHeight::kMedium, {kLight, kPale, kLime}) ||
               is(GrassHeight::kShort, {kLight, kPale, kWilted});
    return drainage < Drainage::kRapid || is(GrassHeight::kMedium, {kDried, kParched}) ||
           is(GrassHeight::kShort, {kLime, kDried, kParched});
}

TEST_F(ValleyLand, GrasslandFollowsEachRuleOfItsTable) {
    std::map<std::pair<Moisture, Drainage>, std::map<std::pair<GrassHeight, GrassHealth>, int>> seen;
    for (uint64_t seed = 0; seed < 16; ++seed) {
        for (const MapPoint& point : map({-64000, -64000, 160, 160, 800}, seed)) {
            if (point.biome != Biome::kGrassland || !point.grass) continue;
            ASSERT_TRUE(is_allowed(point.moisture, point.drainage, *point.grass)) << seed;
            ++seen[{point.moisture, point.drainage}][{point.grass->height, point.grass->health}];
        }
    }
    const auto kinds = [&](Moisture moisture, Drainage drainage) { return seen[{moisture, drainage}]; };
    EXPECT_EQ(kinds(Moisture::kModeratelyWet, Drainage::kGood).size(), 6);
    EXPECT_EQ(kinds(Moisture::kSeverelyWet, Drainage::kRapid).size(), 6);
    EXPECT_EQ(kinds(Moisture::kSeverelyWet, Drainage::kPoor).size(), 2);
    EXPECT_EQ(kinds(Moisture::kSlightlyDry, Drainage::kImperfect).size(), 6);
    EXPECT_EQ(kinds(Moisture::kSlightlyDry, Drainage::kRapid).size(), 5);
    EXPECT_FALSE(kinds(Moisture::kModeratelyDry, Drainage::kGood).empty());
    EXPECT_FALSE(kinds(Moisture::kSeverelyDry, Drainage::kGood).empty());
    auto soggy = kinds(Moisture::kSeverelyWet, Drainage::kModerate);
    EXPECT_GT((soggy[{GrassHeight::kLong, GrassHealth::kWilted}]),
              (soggy[{GrassHeight::kLong, GrassHealth::kLight}]));
}

}  // namespace
}  // namespace scree::test
