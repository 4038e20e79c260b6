#include <gmock/gmock.h>
#include <scree/terrain.h>

#include <cmath>
#include <set>

#include "core/for_each.h"
#include "support/support.h"

namespace scree {
namespace {

using test::must;
using ::testing::HasSubstr;

constexpr Box kBox{{0, 0, 0}, {64, 64, 64}};
const NoiseTerrain kHills{.height = 32, .amplitude = 20, .wavelength = 24, .octaves = 4};

struct Ground {
    Box box;
    std::vector<Cell> cells;

    [[nodiscard]] MaterialId at(Int3 cell) const {
        const Int3 local = cell - box.min;
        return cells[local.x + box.size().x * (local.y + box.size().y * local.z)].material();
    }
    /// The level above the column's highest cell.
    [[nodiscard]] int ground(Int3 column) const {
        int y = box.max.y;
        while (y > box.min.y && at({column.x, y - 1, column.z}) == kAir) --y;
        return y;
    }
    [[nodiscard]] Box columns() const { return {box.min, {box.max.x, box.min.y + 1, box.max.z}}; }
};

class Noise : public ::testing::Test {
protected:
    World world_of(const NoiseTerrain& terrain, const Box& box = kBox, uint64_t seed = 1) {
        World world = must(World::create(device_, {.bounds = box, .seed = seed}));
        must(generate(world, terrain).wait());
        return world;
    }
    Ground land_of(const NoiseTerrain& terrain, const Box& box = kBox) {
        return {box, must(world_of(terrain, box).read(box).wait())};
    }
    Census census_of(const NoiseTerrain& terrain, uint64_t seed = 1) {
        return must(world_of(terrain, kBox, seed).count().wait());
    }
    std::string refusal_of(const NoiseTerrain& terrain) {
        World world = must(World::create(device_, {.bounds = kBox}));
        return test::message_of(generate(world, terrain).wait());
    }

private:
    Device device_ = test::make_device();
};

TEST_F(Noise, HasGrassOverSoilOverStone) {
    const Ground land = land_of(kHills);
    int wrong = 0;
    for_each_in(kBox, [&](Int3 cell) {
        const int depth = land.ground(cell) - cell.y;
        const MaterialId under_grass = depth <= 4 ? kSoil : kStone;
        if (depth > 0 && land.at(cell) != (depth == 1 ? kGrass : under_grass)) ++wrong;
    });
    EXPECT_EQ(wrong, 0);
}

TEST_F(Noise, UsesItsAmplitudeAndStaysWithinIt) {
    const Ground land = land_of({.height = 32, .amplitude = 20, .wavelength = 8, .octaves = 12});
    std::set<int> levels;
    double sum = 0;
    for_each_in(land.columns(), [&](Int3 column) { sum += *levels.insert(land.ground(column)).first; });
    EXPECT_THAT(*levels.begin(), testing::AllOf(testing::Ge(12), testing::Le(17)));
    EXPECT_THAT(*levels.rbegin(), testing::AllOf(testing::Ge(47), testing::Le(52)));
    EXPECT_NEAR(sum / (64 * 64), 32, 1.5);
}

TEST_F(Noise, IsFlatWithoutAmplitude) {
    EXPECT_EQ(census_of({.height = 21, .amplitude = 0}).cells, 64 * 64 * 21);
}

TEST_F(Noise, IsSmoothAcrossZeroAndFarFromIt) {
    for (const int middle : {0, -1'999'999'000, 1'999'999'000}) {
        const Ground land = land_of({.height = 32, .amplitude = 16, .wavelength = 48, .octaves = 1},
                                    {{middle - 32, 0, middle - 32}, {middle + 32, 64, middle + 32}});
        std::set<int> levels;
        int steepest = 0;
        for_each_in({land.box.min, {middle + 31, 1, middle + 31}}, [&](Int3 column) {
            const int level = *levels.insert(land.ground(column)).first;
            for (const Int3 step : {Int3{1, 0, 0}, Int3{0, 0, 1}}) {
                steepest = std::max(steepest, std::abs(land.ground(column + step) - level));
            }
        });
        EXPECT_EQ(steepest, 1) << middle;
        EXPECT_GT(levels.size(), 8) << middle;
    }
}

TEST_F(Noise, RegionEqualsTheSameCellsOfALargerWorld) {
    NoiseTerrain terrain = kHills;
    terrain.caves = 0.5;
    terrain.trees = 1;
    const Box region{{-13, 5, 3}, {10, 47, 30}};
    const Ground whole = land_of(terrain, {{-32, 0, -16}, {32, 64, 48}});
    const Ground part = land_of(terrain, region);
    int wrong = 0;
    for_each_in(region, [&](Int3 cell) { wrong += part.at(cell) != whole.at(cell) ? 1 : 0; });
    EXPECT_EQ(wrong, 0);
}

TEST_F(Noise, FollowsAllBitsOfTheSeed) {
    const std::set<uint64_t> hashes{census_of(kHills, 0).hash, census_of(kHills, 1).hash,
                                    census_of(kHills, uint64_t{1} << 40).hash};
    EXPECT_EQ(hashes.size(), 3);
}

TEST_F(Noise, MoreCavesHollowOutMore) {
    const auto hollow = [&](double caves) {
        return static_cast<double>(census_of({.height = 200, .caves = caves}).materials[kAir]) /
               (64 * 64 * 64);
    };
    EXPECT_EQ(hollow(0), 0);
    EXPECT_NEAR(hollow(0.2), 0.08, 0.05);
    EXPECT_NEAR(hollow(1), 0.33, 0.13);
}

TEST_F(Noise, BuriedRockTakesNoStorage) {
    EXPECT_EQ(world_of({.height = 45, .amplitude = 0}).stored_bricks(), 8 * 8);
}

TEST_F(Noise, IslandSinksToItsRadiusAndHasAShore) {
    const Ground land = land_of(
        {.height = 40, .amplitude = 0, .island_radius = 30, .island_center = {32, 0, 32}, .shore = 10});
    EXPECT_EQ(land.ground({32, 0, 32}), 40);
    int wrong = 0;
    for_each_in(land.columns(), [&](Int3 column) {
        const int ground = land.ground(column);
        if (ground == 0) return;
        if (std::hypot(column.x - 32, column.z - 32) >= 30) ++wrong;
        if (land.at({column.x, ground - 1, column.z}) != (ground - 1 < 10 ? kSand : kGrass)) ++wrong;
    });
    EXPECT_EQ(wrong, 0);
}

TEST_F(Noise, AirAboveOverwritesNothingAndTheFilterHolds) {
    World world = world_of({.height = 40, .amplitude = 0});
    const uint64_t before = must(world.count().wait()).hash;
    must(generate(world, {.height = 20, .amplitude = 10, .filter = {kAir}}).wait());
    EXPECT_EQ(must(world.count().wait()).hash, before);
}

TEST_F(Noise, TreesStandOnTheGroundAndChangeNoneOfIt) {
    NoiseTerrain terrain{.height = 20, .amplitude = 12, .wavelength = 48, .shore = 17};
    const Ground bare = land_of(terrain);
    terrain.trees = 1;
    const Ground wooded = land_of(terrain);
    std::set<MaterialId> added;
    int rooted = 0;
    int wrong = 0;
    for_each_in(kBox, [&](Int3 cell) {
        if (wooded.at(cell) == bare.at(cell)) return;
        added.insert(wooded.at(cell));
        if (bare.at(cell) != kAir) ++wrong;
        if (wooded.at(cell) == kWood && cell.y == bare.ground(cell)) ++rooted;
    });
    EXPECT_THAT(added, testing::ElementsAre(kWood, kLeaves));
    EXPECT_GE(rooted, 12);
    EXPECT_EQ(wrong, 0);
}

// Saves rely on this output. It changes only with kGeneratorVersion.
TEST_F(Noise, HashIsPinned) {
    const NoiseTerrain terrain{.height = 40.5,
                               .amplitude = 17.25,
                               .wavelength = 37.5,
                               .caves = 0.3,
                               .island_radius = 50,
                               .island_center = {20, 0, 30},
                               .shore = 12,
                               .trees = 0.9};
    EXPECT_EQ(census_of(terrain, 7).hash, 0x31fa6cde37df395cU);
}

TEST_F(Noise, RefusesNumbersOutOfRangeByName) {
    EXPECT_THAT(refusal_of({.height = NAN}), HasSubstr("height"));
    EXPECT_THAT(refusal_of({.amplitude = -1}), HasSubstr("amplitude is -1"));
    EXPECT_THAT(refusal_of({.wavelength = 1}), HasSubstr("wavelength is 1; it must be from 2 to 65536"));
    EXPECT_THAT(refusal_of({.octaves = 13}), HasSubstr("octaves"));
    EXPECT_THAT(refusal_of({.caves = 1.5}), HasSubstr("caves"));
    EXPECT_THAT(refusal_of({.trees = 2}), HasSubstr("trees"));
    EXPECT_THAT(refusal_of({.island_radius = INFINITY}), HasSubstr("island_radius"));
}

}  // namespace
}  // namespace scree
