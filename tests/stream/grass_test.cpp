#include <gmock/gmock.h>
#include <scree/export.h>
#include <scree/scene.h>
#include <scree/terrain.h>

#include <bit>
#include <set>

#include <numeric>
#include "core/access.h"
#include "core/for_each.h"
#include "render/geometry/grass/blades.h"
#include "render/geometry/grass/grass_map.h"
#include "support/rng.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

class Grass : public testing::Test {
protected:
    static constexpr int kSide = 64;
    static constexpr GrassKind kLong{GrassHeight::kLong};

    void place(const Box& box, MaterialId material) {
        must(engine_.add(Edit{.shape = box, .material = material}).wait());
    }
    /// With its top at `level`.
    void sow(int x, int z, int width, int depth, int level = 8, GrassKind kind = kLong) {
        place({{x, 0, z}, {x + width, 32, z + depth}}, kAir);
        place({{x, 0, z}, {x + width, level, z + depth}}, kSoil);
        engine_.add(Edit{.shape = Box{{x, level - 1, z}, {x + width, level, z + depth}},
                         .material = kGrass,
                         .grass = kind});
    }
    void plant() {
        must(engine_.world().finish());
        const Shot shot = engine_.shot();
        must(grass_map_.prepare(*store_of(engine_.world()), {}, {.footprints = shot.footprints}));
        gpu::Context& context = *context_of(device_);
        const gpu::Buffer copy = must(context.allocate(8L * kSide * kSide, gpu::Memory::kHost, "a test"));
        gpu::Commands& commands = *must(context.begin());
        grass_map_.record(commands, store_of(engine_.world())->ref());
        commands.copy(grass_map_.map(), 0, copy, 0, 8L * kSide * kSide);
        must(context.wait(must(context.submit(commands))));
        sods_.assign(copy.host<uint32_t>(), copy.host<uint32_t>() + 2L * kSide * kSide);
    }
    [[nodiscard]] uint32_t sod(int x, int z) const { return sods_[2 * (x + z * kSide) + 1]; }
    /// In voxels, or 0 for no grass.
    [[nodiscard]] int tile(int x, int z) const {
        return sod(x, z) == 0 ? 0 : 4 << (sod(x, z) >> kTexelTileShift & 3);
    }
    /// The mean height of what is seen from above, over the ground.
    double tallness() {
        Shot shot = engine_.shot();
        shot.camera = {.position = {32, 40, 32}, .look_at = {32, 0, 32}, .orthographic = 16};
        shot.view = View::kDepth;
        must(renderer_.draw_still(engine_.world(), shot));
        depths_ = must(renderer_.read_floats()).values;
        return 32 -
               std::accumulate(depths_.begin(), depths_.end(), 0.0) / static_cast<double>(depths_.size());
    }
    std::string error_of(const std::string& text) {
        return message_of(
            load_scene(device_, {.input = folder_.write("s.toml", "size = [8, 8, 8]\n" + text).string()}));
    }

    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {{{}, {kSide, 32, kSide}}}}));
    Renderer renderer_ = must(Renderer::create(device_, {64, 64}));
    grass::GrassMap grass_map_;
    std::vector<uint32_t> sods_;
    std::vector<float> depths_;
    ScratchFolder folder_;
};

TEST_F(Grass, BladesKeepAwayFromWallsAndDropsAndSmallTilesJoinLargeOnes) {
    for (uint64_t seed = 0; seed < 20; ++seed) {
        Rng rng(seed);
        sow(0, 0, kSide, kSide);
        std::vector<Box> obstacles;
        for (int i = 0; i < 5; ++i) {
            const Box& box = obstacles.emplace_back(rng.box_near({{4, 0, 4}, {60, 1, 60}}, 9));
            place({{box.min.x, i % 2 == 0 ? 8 : 5, box.min.z}, {box.max.x, 12, box.max.z}},
                  i % 2 == 0 ? kStone : kAir);
        }
        plant();
        std::set<int> sizes;
        for_each_in({{}, {kSide, 1, kSide}}, [&](Int3 at) {
            const int cells = tile(at.x, at.z) / 4;
            sizes.insert(cells * 4);
            if (cells < 2) return;
            EXPECT_EQ(tile(at.x & -cells, at.z & -cells), cells * 4);
            for (const Box& box : obstacles) {
                const int x = std::max({box.min.x - at.x, at.x + 1 - box.max.x, 0});
                const int z = std::max({box.min.z - at.z, at.z + 1 - box.max.z, 0});
                EXPECT_TRUE(std::min(x, z) > 0 || std::max(x, z) > 2) << seed;
            }
        });
        EXPECT_THAT(sizes, testing::ElementsAre(0, 4, 8, 16, 32));
    }
}

TEST_F(Grass, ASmallFlatAloneAndASlopeHaveOnlySurfaceGrass) {
    sow(2, 2, 11, 11);
    for (int step = 0; step < 24; ++step) sow(24 + step, 20, 1, 40, 2 + step);
    plant();
    EXPECT_EQ(tile(7, 7), 4);
    EXPECT_EQ(tile(36, 40), 4);
    sow(2, 2, 18, 18);
    plant();
    EXPECT_EQ(tile(10, 10), 32);
    EXPECT_EQ(tile(5, 5), 16);
}

TEST_F(Grass, BladesGoWithTheirSoil) {
    sow(0, 0, kSide, kSide);
    place({{10, 7, 10}, {11, 8, 11}}, kAir);
    place({{20, 8, 20}, {21, 9, 21}}, kSand);
    place({{38, 8, 38}, {43, 9, 43}}, kLava);
    must(engine_.run(200));
    place({{0, 8, 30}, {kSide, 12, kSide}}, kAir);
    plant();
    EXPECT_EQ(tile(10, 10) + tile(20, 20) + tile(40, 40), 0);
    EXPECT_EQ(tile(52, 12), 32);
}

TEST_F(Grass, AMapThatIsKeptEqualsANewOne) {
    sow(0, 0, kSide, kSide);
    plant();
    const auto expect_like_new = [&](bool changed) {
        const std::vector<uint32_t> before = sods_;
        plant();
        const std::vector<uint32_t> kept = sods_;
        grass_map_ = {};
        plant();
        EXPECT_TRUE(kept == sods_);
        EXPECT_EQ(kept != before, changed);
    };
    expect_like_new(false);
    place({{20, 20, 20}, {30, 24, 30}}, kSand);
    expect_like_new(true);
    must(engine_.run(60));
    expect_like_new(true);
    engine_ = must(Engine::create(device_, {.world = {{{}, {kSide, 32, kSide}}}}));
    sow(0, 0, kSide / 2, kSide);
    expect_like_new(true);
}

TEST_F(Grass, ATrailGoesThroughTwoStagesAndRecovers) {
    sow(0, 0, kSide, kSide);
    engine_.physics().player() = Player{.position = {8, 8, 32}, .route = {{58, 32}}};
    std::vector<uint32_t> stages{0};
    for (int tick = 0; tick < 220; tick += 2) {
        must(engine_.run(2));
        plant();
        if (sod(30, 32) >> 30 != stages.back()) stages.push_back(sod(30, 32) >> 30);
        ASSERT_EQ(sod(30, 40) >> 30, 0);
    }
    for (uint32_t& constants : stages) constants = std::min(constants, 2U);
    stages.erase(std::ranges::unique(stages).begin(), stages.end());
    EXPECT_THAT(stages, testing::ElementsAre(0, 1, 2, 1, 0));
}

TEST_F(Grass, HeightsAndDensitiesDifferAndTheWindSwaysThem) {
    double last = 0;
    for (const GrassHeight height :
         {GrassHeight::kSurface, GrassHeight::kShort, GrassHeight::kMedium, GrassHeight::kLong}) {
        sow(0, 0, kSide, kSide, 8, {height});
        const double now = tallness();
        EXPECT_GT(now, 1.3 * last);
        last = now;
    }
    const std::vector<float> before = depths_;
    must(engine_.run(30));
    tallness();
    EXPECT_NE(depths_, before);
    sow(0, 0, kSide, kSide, 8, {GrassHeight::kLong, GrassHealth::kLight, GrassDensity::kSparse});
    EXPECT_LT(tallness(), 0.7 * last);
}

TEST_F(Grass, ModelsHaveSixteenVariationsWithPeaksAndPockets) {
    const std::vector<uint32_t> words = must(grass::blade_models({}));
    for (uint32_t height = 1; height < 4; ++height) {
        std::set<std::vector<uint32_t>> variations;
        for (uint32_t variation = 0; variation < kBladeVariations; ++variation) {
            const auto first = words.begin() + int64_t{blade_model(height, 2, variation)} * kBladeColumns;
            const std::vector<uint32_t>& columns = *variations.emplace(first, first + kBladeColumns).first;
            const auto peak = static_cast<int>(std::ranges::max_element(columns) - columns.begin());
            EXPECT_EQ(std::bit_width(columns[peak]), blade_height(height));
            int lower = 0;
            for_each_in({{-3, 0, -3}, {4, 1, 4}}, [&](Int3 off) {
                const uint32_t other = columns[((peak + off.x) & 31) + ((peak / 32 + off.z) & 31) * 32];
                lower += other > 1 && other < columns[peak] ? 1 : 0;
            });
            EXPECT_GE(lower, 2);
            EXPECT_GT(std::ranges::count(columns, 0U), 300);
        }
        EXPECT_EQ(variations.size(), 16);
    }
}

TEST_F(Grass, AScenesOwnRulesAndModelsApply) {
    const auto path = folder_.write(
        "v.toml",
        "[[add]]\ngenerator = 'valley'\n[[grass.rule]]\nbiome = 'grassland'\ngrows = 'short flooded'");
    const SeededValley land = must(load_valley({.input = path.string()}));
    EXPECT_EQ(must(read_map(device_, land.valley, 1, {}))[0].grass,
              (GrassKind{GrassHeight::kShort, GrassHealth::kFlooded}));

    sow(0, 0, kSide, kSide);
    engine_.notes().blades = {.wind = 0, .models = {{GrassHeight::kLong, std::vector<uint32_t>(1024, 0xff)}}};
    EXPECT_NEAR(tallness(), 2, 0.01);
}

TEST_F(Grass, MistakesAreRefusedWithTheirLine) {
    EXPECT_THAT(error_of("[[grass.rule]]\nbiome = 'forest'\nmoisture = 'slightly-dry'\ngrows = 'long lime'"),
                HasSubstr(":2: the grass rules have a gap"));
    EXPECT_THAT(error_of("[[grass.rule]]\nbiome = 'forest'\ngrows = 'long limy'"),
                testing::AllOf(HasSubstr(":4: "), HasSubstr("limy")));
    for (const int side : {32, 40}) {
        Model model{must(CellGrid::create({{}, {side, 2, side}}))};
        for_each_in(model.cells.box(), [&](Int3 at) { model.cells.set(at, Cell::of(kStone)); });
        must(write_vox(folder_ / "tile.vox", model, MaterialTable::built_in()));
        EXPECT_THAT(error_of("[[grass.model]]\nfile = 'tile.vox'\nheight = 'long'"),
                    side == 32 ? HasSubstr("no error") : HasSubstr(":2: "));
    }
}

}  // namespace
}  // namespace scree::test
