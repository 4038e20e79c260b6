// Explosions, and the emitters that programs add and remove.
#include <gmock/gmock.h>
#include <scree/scene.h>

#include "core/for_each.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Box kBounds{{-16, 0, 0}, {16, 32, 32}};
constexpr Box kGround{{-16, 0, 0}, {16, 16, 32}};
const Explosion kBlast{{0.5, 15.5, 16.5}, 13};

class Explosions : public testing::Test {
protected:
    World ground(MaterialId material, uint64_t seed = 0) {
        World world = make_world(device_, kBounds, seed);
        world.edit(place(kGround, material));
        return world;
    }

    Device device_ = make_device();
};

TEST_F(Explosions, LeaveARaggedCraterWithinTheRadiusAndReportIt) {
    World world = ground(kStone);
    const EditReport report = done(world.explode(kBlast));
    Census census = done(world.count());
    for (const FlyingCell& flyer : done(world.flying_cells())) ++census.materials[flyer.cell.material()];
    EXPECT_EQ(census.materials[kStone] + report.removed[kStone], kGround.volume());
    for (const MaterialId left : {kFire, kSmoke, kGravel}) {
        EXPECT_GT(report.placed[left], 100U);
        EXPECT_EQ(census.materials[left], report.placed[left]);
    }

    const std::vector<Cell> cells = done(world.read(kBounds));
    double nearest_stone = INFINITY;
    double farthest_hole = 0;
    size_t index = 0;
    for_each_in(kBounds, [&](Int3 at) {
        const MaterialId material = cells[index++].material();
        const double distance = length(to_vec3(at) + Vec3{0.5, 0.5, 0.5} - kBlast.center);
        const MaterialId before = kGround.contains(at) ? kStone : kAir;
        EXPECT_TRUE(material == before || distance <= kBlast.radius) << at;
        if (material == kStone) nearest_stone = std::min(nearest_stone, distance);
        if (before == kStone && material == kAir) farthest_hole = std::max(farthest_hole, distance);
    });
    EXPECT_GT(nearest_stone, kBlast.radius / 2);
    EXPECT_GT(farthest_hole, nearest_stone + 2);
}

TEST_F(Explosions, FollowTheSeedAndLandWhereTheyAreAimed) {
    World placed = ground(kSoil);
    World aimed = ground(kSoil);
    World reseeded = ground(kSoil, 1);
    placed.explode(kBlast);
    reseeded.explode(kBlast);
    aimed.explode_at({.ray = {{0.5, 30, 16.5}, {0, -1, 0}}}, {{0.5, 0.5, 0.5}, kBlast.radius});
    EXPECT_EQ(hash_of(aimed), hash_of(placed));
    EXPECT_NE(hash_of(reseeded), hash_of(placed));
    EXPECT_EQ(hash_of(placed), 4497426814155131885U);
}

TEST_F(Explosions, LightWhatBurnsAndSpareWhatIsFilteredOut) {
    MaterialTable table = MaterialTable::built_in();
    const MaterialId straw = must(table.add(Material{.name = "straw"}));
    must(table.add(Reaction{straw, kFire, kBurningLeaves, kFire, 0.1}));
    World world = must(World::create(device_, {kBounds, 0, table}));
    world.edit(place(kGround, kWood));
    world.edit(place(Box{{0, 0, 0}, kGround.max}, straw));
    world.edit(place(box_at({0, 15, 16}), kMetal));
    const EditReport report = done(world.explode({kBlast.center, kBlast.radius, ~MaterialSet{kMetal}}));
    EXPECT_GT(report.placed[kBurningWood], 100U);
    EXPECT_GT(report.placed[kBurningLeaves], 100U);
    EXPECT_EQ(done(world.count()).materials[kMetal], 1U);

    EXPECT_THAT(message_of(world.explode({{}, 257})), HasSubstr("a radius from 0 to 256"));
    EXPECT_THAT(message_of(world.explode({{NAN, 0, 0}})), HasSubstr("a finite center"));
    EXPECT_EQ(done(world.explode({{1e15, 0, 0}})).placed, MaterialCounts{});
}

TEST_F(Explosions, MakeNoGravelOfWhatIsBurning) {
    World world = ground(kBurningWood);
    const EditReport report = done(world.explode(kBlast));
    EXPECT_GT(report.removed[kBurningWood], 1000U);
    EXPECT_EQ(report.placed[kGravel], 0U);
}

TEST_F(Explosions, GoOffOnScheduleInASceneAndInItsSave) {
    const ScratchFolder folder;
    const std::string path = folder
                                 .write("s.toml", R"(size = [16, 16, 16]
        add = [{ box = { min = [0, 0, 0], max = [16, 8, 16] } },
               { explosion = { center = [8, 8, 8], radius = 6 }, start = 2, every = 50 }])")
                                 .string();
    Engine engine = must(load_scene(device_, {.input = path})).engine;
    engine.simulation().step(2);
    EXPECT_EQ(done(engine.world().count()).materials[kStone], 2048U);
    done(engine.save(folder / "s.scree"));
    Engine resumed = must(Engine::open(device_, folder / "s.scree"));
    engine.simulation().step();
    resumed.simulation().step();
    EXPECT_LT(done(engine.world().count()).materials[kStone], 1950U);
    EXPECT_EQ(hash_of(resumed.world()), hash_of(engine.world()));
}

class Emitters : public testing::Test {
protected:
    static std::vector<EmitterId> ids_of(const Engine& engine) {
        std::vector<EmitterId> ids;
        for (const Emitter& emitter : engine.emitters()) ids.push_back(emitter.id);
        return ids;
    }
    uint64_t sand_after(uint64_t ticks) {
        engine_.simulation().step(ticks);
        return done(engine_.world().count()).materials[kSand];
    }

    const Emitter spring_ = Emitter::spring(box_at({0, 15, 0}), kSand, 4);
    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {.bounds = {{}, {1, 16, 1}}}}));
};

TEST_F(Emitters, SpringFillsAndDrainEmptiesUntilTheyAreRemoved) {
    engine_.add(place(box_at({}), kWood));
    const EmitterId spring = must(engine_.add_emitter(spring_));
    EXPECT_EQ(sand_after(12), 3U);
    const EmitterId drain =
        must(engine_.add_emitter(Emitter::drain(box_at({}, {1, 2, 1}), engine_.world().materials().loose())));
    must(engine_.remove_emitter(spring));
    EXPECT_THAT(message_of(engine_.remove_emitter(spring)), HasSubstr("no emitter"));
    EXPECT_EQ(sand_after(20), 0U);
    EXPECT_EQ(done(engine_.world().count()).materials[kWood], 1U);
    must(engine_.remove_emitter(drain));
    EXPECT_TRUE(done(engine_.simulation().activity()).at_rest);
}

TEST_F(Emitters, UndoRedoAndSavesKeepThemWithTheirIds) {
    const EmitterId first = must(engine_.add_emitter(Emitter::drain(box_at({}), {kWater})));
    engine_.checkpoint();
    must(engine_.remove_emitter(first));
    const EmitterId second = must(engine_.add_emitter(spring_));
    done(engine_.undo());
    EXPECT_THAT(ids_of(engine_), ElementsAre(first));
    EXPECT_EQ(sand_after(4), 0U);

    const ScratchFolder folder;
    engine_.redo();
    done(engine_.save(folder / "s.scree"));
    EXPECT_EQ(sand_after(4), 1U);
    Engine resumed = must(Engine::open(device_, folder / "s.scree"));
    EXPECT_THAT(ids_of(resumed), ElementsAre(second));
    EXPECT_GT(must(resumed.add_emitter(spring_)), second);
}

}  // namespace
}  // namespace scree::test
