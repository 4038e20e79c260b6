// What each built-in material does, in a small tank, and the guide of docs/materials.md.
#include <scree/scene.h>

#include "support/worlds.h"

namespace scree::test {
namespace {

constexpr int kEdge = 6;
constexpr int kHeight = 14;
constexpr uint64_t kLayer = uint64_t{kEdge} * kEdge;

constexpr Box layers(int low, int high) { return {{0, low, 0}, {kEdge, high, kEdge}}; }

class Behavior : public testing::Test {
protected:
    /// Starts a new tank, with a layer of each material from the floor up.
    void stack(std::initializer_list<MaterialId> materials, const Box& bounds = layers(0, kHeight)) {
        engine_ = must(Engine::create(device_, {.world = {.bounds = bounds}}));
        int y = 0;
        for (const MaterialId material : materials) {
            fill({{0, y, 0}, {bounds.max.x, y + 1, bounds.max.z}}, material);
            ++y;
        }
    }
    void fill(const Box& box, MaterialId material) { engine_.add(place(box, material)); }
    void run(uint64_t ticks) { engine_.simulation().step(ticks); }
    void settle() { EXPECT_TRUE(done(engine_.simulation().step_until_rest(4000))); }
    uint64_t count(MaterialId material) { return done(engine_.world().count()).materials[material]; }
    uint64_t count(MaterialId material, const Box& box) {
        return done(engine_.world().count(box)).materials[material];
    }
    uint64_t flying() { return done(engine_.world().flying_cells()).size(); }
    uint64_t cells() { return done(engine_.world().count()).cells; }

private:
    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {.bounds = layers(0, kHeight)}}));
};

TEST_F(Behavior, SolidsHangInTheAirAndPowdersHeapUp) {
    stack({kAir, kStone, kSoil, kGrass, kWood, kLeaves, kGlass, kMetal, kIce, kLamp});
    run(8);
    EXPECT_EQ(count(kStone, layers(1, 2)), kLayer);
    EXPECT_EQ(count(kLamp, layers(9, 10)), kLayer);
    EXPECT_EQ(cells(), 9 * kLayer);

    for (const MaterialId powder : {kSand, kGravel, kSnow, kAsh, kGunpowder}) {
        SCOPED_TRACE(int{powder});
        stack({});
        fill(box_at({2, 4, 2}, {2, 8, 2}), powder);
        settle();
        EXPECT_EQ(count(powder, layers(0, 4)), 32U);
        EXPECT_GT(count(powder, layers(0, 1)), 12U);
        EXPECT_GT(count(powder, layers(1, 4)), 3U);
    }
}

TEST_F(Behavior, LighterMaterialsEndOnTop) {
    const std::vector<std::pair<MaterialId, MaterialId>> pairs{
        {kOil, kWater}, {kWater, kAcid}, {kLava, kSand}, {kWater, kGravel}, {kWater, kGunpowder}};
    for (const auto& [light, heavy] : pairs) {
        SCOPED_TRACE(int{heavy});
        stack({light, heavy});
        settle();
        EXPECT_EQ(count(light, layers(1, kHeight)), count(heavy, layers(0, 1)));
        EXPECT_GT(count(heavy, layers(0, 1)), kLayer * 3 / 4);
    }
    for (const MaterialId powder : {kSnow, kAsh}) {
        stack({kWater, kWater, kAir, powder});
        settle();
        EXPECT_EQ(count(kWater, layers(0, 2)), 2 * kLayer);
    }
}

TEST_F(Behavior, LavaRunsMoreSlowlyThanWater) {
    const auto run_out = [&](MaterialId liquid) {
        stack({}, {{}, {30, 8, 4}});
        fill({{}, {4, 8, 4}}, liquid);
        run(24);
        return count(liquid, {{8, 0, 0}, {30, 8, 4}});
    };
    EXPECT_GT(run_out(kWater), run_out(kLava) + 10);
}

TEST_F(Behavior, FireSpreadsThroughWoodAndLeavesSmokeAndAsh) {
    stack({kWood, kWood, kWood});
    fill(box_at({0, 1, 0}, {2, 1, 2}), kFire);
    run(200);
    EXPECT_GT(count(kFire), 0U);
    EXPECT_GT(count(kSmoke), 0U);
    settle();
    EXPECT_LT(count(kWood), 5U);
    EXPECT_GT(count(kAsh), 8U);
    EXPECT_LT(count(kAsh), 2 * kLayer);
    EXPECT_EQ(cells(), count(kWood) + count(kAsh));
}

TEST_F(Behavior, LeavesBurnFasterThanWood) {
    const auto left_of = [&](MaterialId fuel) {
        stack({fuel, fuel, fuel, fuel, fuel, kFire, kFire});
        run(60);
        return count(fuel);
    };
    EXPECT_LT(2 * left_of(kLeaves), left_of(kWood));
}

TEST_F(Behavior, FireSpreadsOverOilAndBurnsItOffTheWater) {
    stack({kWater, kOil, kOil, kOil});
    fill(box_at({0, 3, 0}, {2, 1, 2}), kFire);
    run(300);
    EXPECT_GT(count(kSmoke), 0U);
    EXPECT_LT(count(kOil), kLayer / 2);
    EXPECT_EQ(count(kWater), kLayer);
}

TEST_F(Behavior, WaterPutsOutFireAndBoils) {
    stack({kWood, kWood, kWood, kWood, kFire, kFire});
    run(60);
    const uint64_t unburned = count(kWood);
    EXPECT_GT(count(kBurningWood), kLayer / 2);
    fill(layers(6, 12), kWater);
    run(50);
    EXPECT_GT(count(kSteam), 10U);
    run(250);  // Embers under ash outlast the flames.
    EXPECT_EQ(count(kFire) + count(kBurningWood), 0U);
    EXPECT_GT(count(kWood), unburned * 3 / 4);
    EXPECT_EQ(count(kSteam) + count(kWater) + flying(), 6 * kLayer);
}

TEST_F(Behavior, FlamesScorchGrassAndMeltIceAndSnow) {
    const std::vector<std::pair<MaterialId, MaterialId>> changes{
        {kGrass, kSoil}, {kIce, kWater}, {kSnow, kWater}};
    for (const auto& [before, after] : changes) {
        SCOPED_TRACE(int{before});
        stack({before, kFire, kFire}, layers(0, 3));
        run(before == kGrass ? 120 : 30);
        EXPECT_GT(count(after), 5U);
        EXPECT_EQ(count(before) + count(kBurningGrass) + count(after), kLayer);
    }
}

TEST_F(Behavior, SmokeAndFlamesRiseAndVanish) {
    for (const MaterialId gas : {kSmoke, kFire}) {
        stack({gas, gas, gas});
        run(16);
        EXPECT_GT(count(gas, layers(4, kHeight)), 4 * count(gas, layers(0, 4)));
        run(200);
        EXPECT_LT(cells(), kLayer);
    }
}

TEST_F(Behavior, SteamRisesAndRainsBack) {
    stack({kSteam});
    run(50);
    EXPECT_GT(count(kSteam, layers(kHeight - 3, kHeight)), kLayer / 2);
    run(250);
    EXPECT_GT(count(kWater, layers(0, 1)), kLayer / 3);
    EXPECT_EQ(count(kWater) + count(kSteam), kLayer);
}

TEST_F(Behavior, LavaMeltsIceBoilsSnowAndIsQuenched) {
    stack({kIce, kLava});
    settle();
    EXPECT_GT(count(kWater), kLayer / 2);
    EXPECT_GT(count(kStone), kLayer / 2);
    EXPECT_EQ(count(kIce) + count(kWater), kLayer);

    stack({kLava, kSnow});
    run(12);
    EXPECT_GT(count(kSteam), kLayer * 3 / 4);
}

TEST_F(Behavior, LavaLightsWhatBurnsAndNothingElse) {
    for (const MaterialId fuel : {kWood, kLeaves, kOil, kGunpowder}) {
        SCOPED_TRACE(int{fuel});
        stack({kLava, fuel});
        run(40);
        EXPECT_LT(count(fuel), kLayer / 4);
        EXPECT_GT(count(kFire), 0U);
    }
    for (const MaterialId proof : {kStone, kSoil, kGlass, kMetal}) {
        stack({proof, kLava, proof, kFire});
        run(20);
        EXPECT_EQ(count(proof), 2 * kLayer);
    }
}

TEST_F(Behavior, AcidEatsStoneAndIsUsedUp) {
    stack({kStone, kStone, kStone, kStone, kAcid});
    run(150);
    EXPECT_EQ(count(kStone), 3 * kLayer);
    EXPECT_EQ(count(kAcid), 0U);
}

TEST_F(Behavior, AcidEatsMetalSlowlyAndSparesGlassAndSand) {
    const auto eaten = [&](MaterialId material) {
        stack({material, kAcid});
        run(24);
        EXPECT_EQ(count(kAcid), count(material));
        return kLayer - count(material);
    };
    for (const MaterialId soft : {kSoil, kGravel, kGrass, kLeaves}) EXPECT_GT(eaten(soft), kLayer / 2);
    EXPECT_GT(eaten(kMetal), 0U);
    EXPECT_LT(eaten(kMetal), kLayer / 2);
    EXPECT_EQ(eaten(kGlass) + eaten(kSand), 0U);
}

TEST_F(Behavior, GunpowderFlashesInAChainAlsoWithoutAir) {
    for (const int height : {1, 6}) {
        stack({kGunpowder}, {{}, {30, height, 2}});
        fill(box_at({}, {1, 1, 2}), kFire);
        run(12);
        EXPECT_EQ(count(kGunpowder, {{15, 0, 0}, {30, 1, 2}}), 30U);
        run(68);
        EXPECT_EQ(count(kGunpowder), 0U);
    }
}

TEST(Guide, TenLinesAddSaltThatMeltsIce) {
    const std::string page = read_text(source_path("docs/materials.md"));
    size_t at = 0;
    const auto next_block = [&] {
        const size_t start = page.find("```toml\n", at) + 8;
        at = page.find("```", start);
        return page.substr(start, at - start);
    };
    const std::string pond = next_block();
    const std::string salt = next_block();
    EXPECT_EQ(std::ranges::count(salt, '\n'), 10);

    Device device = make_device();
    const ScratchFolder folder;
    Engine engine =
        must(load_scene(device, {.input = folder.write("pond.toml", pond + salt).string()})).engine;
    EXPECT_TRUE(done(engine.simulation().step_until_rest(500)));
    const Census census = done(engine.world().count());
    EXPECT_EQ(census.materials[kWater], 64U);
    EXPECT_EQ(census.materials[engine.world().materials().find("salt")->id], 0U);
}

}  // namespace
}  // namespace scree::test
