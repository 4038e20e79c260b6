// Seeded random digs, blasts and fires.
#include <gmock/gmock.h>
#include <scree/scene.h>

#include <set>

#include "engine/site.h"

namespace scree::test {
namespace {

constexpr Box kLot{{-20, 0, 3}, {20, 32, 35}};

/// Tables and walls, all of which stand on the ground or on each other.
Engine make_lot(Device& device, uint64_t seed, bool allow_sleep = true) {
    Engine engine = must(Engine::create(device, {.world = {kLot, seed}, .simulation = {allow_sleep}}));
    engine.add(place(Box{kLot.min, {kLot.max.x, 2, kLot.max.z}}, kSoil));
    Rng rng(seed);
    for (int i = 0; i < 7; ++i) {
        const Int3 foot{static_cast<int>(rng.real(-14, 12)), 2, static_cast<int>(rng.real(9, 27))};
        const int height = static_cast<int>(rng.real(5, 18));
        engine.add(place(box_at(foot, {2, height, 2}), rng.pick({kWood, kStone, kGlass})));
        engine.add(Edit{.shape = box_at(foot + Int3{-4, height, -3}, {9, 2, 8}),
                        .material = rng.pick({kWood, kStone, kMetal}),
                        .color = Rgb{static_cast<uint8_t>(i), 99, 0}});
        if (rng.one_in(2))
            engine.add(Edit{.shape = box_at(foot + Int3{-1, height + 2, -1}, {4, 3, 4}),
                            .material = kSand,
                            .filter = {kAir}});
    }
    return engine;
}

/// Without `burns`, it lights no wood itself.
Ticket<EditReport> strike(Engine& engine, Rng& rng, bool burns) {
    const Sphere sphere{{rng.real(-14, 14), rng.real(3, 12), rng.real(9, 29)}, rng.real(3, 8)};
    if (rng.one_in(2)) return engine.add(erase(sphere));
    if (burns && rng.one_in(2))
        return engine.add(Edit{.shape = sphere, .material = kBurningWood, .filter = {kWood}});
    return engine.add(
        Explosion{sphere.center, sphere.radius + 2, burns ? MaterialSet::all() : ~MaterialSet{kWood}});
}

/// The solid cells that a plain flood fill from the floor, which also goes up through powder, does not reach.
size_t count_hanging(Engine& engine) {
    const std::vector<Cell> cells = done(engine.world().read(kLot));
    const auto index = [](Int3 at) {
        return at.x - kLot.min.x + kLot.size().x * (at.y + kLot.size().y * (at.z - kLot.min.z));
    };
    const auto is = [&](Int3 at, Phase phase) {
        return kLot.contains(at) &&
               engine.world().materials().find(cells[index(at)].material())->phase == phase;
    };
    std::set<int> hanging;
    std::vector<Int3> held;
    for_each_in(kLot, [&](Int3 at) {
        if (is(at, Phase::kSolid)) hanging.insert(index(at));
    });
    // The solid that a column of powder leads up to, or else `at` itself.
    const auto above_powder = [&](Int3 at) {
        while (is(at, Phase::kPowder)) ++at.y;
        return at;
    };
    for_each_in({kLot.min, {kLot.max.x, 1, kLot.max.z}}, [&](Int3 at) { held.push_back(above_powder(at)); });
    while (!held.empty()) {
        const Int3 at = held.back();
        held.pop_back();
        if (!kLot.contains(at) || hanging.erase(index(at)) == 0) continue;
        held.push_back(above_powder(at + Int3{0, 1, 0}));
        for (const Int3 way : {Int3{1, 0, 0}, Int3{0, -1, 0}, Int3{0, 0, 1}})
            held.insert(held.end(), {at + way, at - way});
    }
    return hanging.size();
}

TEST(Town, AHouseWithoutItsGroundFloorFallsIntoTheStreetInPieces) {
    Device device = make_device();
    Scene scene = must(load_scene(device, {.input = "town"}));
    for (const Vec3 center : {Vec3{33, 12, 26}, Vec3{48, 12, 26}, Vec3{48, 12, 11}, Vec3{33, 12, 11}})
        scene.engine.world().explode({.center = center, .radius = 11});
    must(scene.engine.run(120));
    const std::vector<Body> pieces = scene.engine.physics().bodies();
    EXPECT_GE(pieces.size(), 10);
    EXPECT_TRUE(std::ranges::any_of(pieces, [](const Body& piece) { return piece.position.z > 30; }));
}

// A GPU gives the same.
TEST(PinnedCollapse, HasOneStateHashOnEveryDevice) {
    Device device = make_device();
    Scene scene = must(load_scene(device, {.input = source_path("tests/engine/collapsing.toml").string()}));
    must(scene.engine.run(400));
    EXPECT_EQ(done(scene.engine.state_hash()), 0xc4f773c2de446de1);
}

class Demolition : public testing::TestWithParam<int> {
protected:
    Device device_ = make_device();
    Rng rng_{static_cast<uint64_t>(100 + GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Seeds, Demolition, testing::Values(1, 2));

TEST_P(Demolition, MatterAddsUpInEveryTick) {
    Engine engine = make_lot(device_, GetParam());
    MaterialCounts expected = all_matter(engine);
    size_t most_bodies = 0;
    for (int tick = 0; tick < 70; ++tick) {
        if (tick % 5 == 0) {
            const EditReport report = done(strike(engine, rng_, false));
            for (size_t id = 0; id < expected.size(); ++id)
                expected[id] += report.placed[id] - report.removed[id];
        }
        must(engine.run(1));
        const MaterialCounts found = all_matter(engine);
        for (const MaterialId id : {kStone, kSoil, kSand, kGravel, kGlass, kMetal})
            ASSERT_EQ(found[id], expected[id]) << "material " << int{id} << " at tick " << tick;
        most_bodies = std::max(most_bodies, engine.physics().bodies().size());
    }
    EXPECT_GT(most_bodies, 1);
}

TEST_P(Demolition, NothingHangsAtRest) {
    Engine engine = make_lot(device_, GetParam());
    if (GetParam() % 2 == 0)
        engine.add(
            Edit{.shape = Box{kLot.min, {kLot.max.x, 4, kLot.max.z}}, .material = kWater, .filter = {kAir}});
    for (int i = 0; i < 10; ++i) {
        strike(engine, rng_, true);
        engine.step(i % 4 * 3);
    }
    // A fire would take thousands of ticks to end.
    engine.step(150);
    engine.add(
        Edit{.shape = kLot, .mode = EditMode::kErase, .filter = {kBurningWood, kFire, kSmoke, kSteam}});
    ASSERT_TRUE(must(engine.run_until_rest(2000)));
    EXPECT_EQ(count_hanging(engine), 0);
}

TEST_P(Demolition, ASaveAtAnyTickResumesExactlyAndSleepChangesNothing) {
    const ScratchFolder folder;
    Engine straight = make_lot(device_, GetParam(), false);
    Engine resumed = make_lot(device_, GetParam());
    Rng twin = rng_;
    for (int i = 0; i < 12; ++i) {
        strike(straight, rng_, true);
        strike(resumed, twin, true);
        straight.step(i % 6 + 1);
        resumed.step(i % 6);
        must(resumed.save(folder / "lot.scree").wait());
        resumed = must(Engine::open(device_, folder / "lot.scree"));
        resumed.step(1);
        ASSERT_EQ(done(resumed.state_hash()), done(straight.state_hash())) << "after strike " << i;
    }
}

}  // namespace
}  // namespace scree::test
