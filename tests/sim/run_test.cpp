// What holds over whole runs: conservation, sleep, rest, emitters and the memory budget.
#include <gmock/gmock.h>
#include <scree/engine.h>

#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Engine make_engine(Device& device, const Box& bounds, uint64_t seed = 0, bool allow_sleep = true) {
    return must(Engine::create(device, {{.bounds = bounds, .seed = seed}, {allow_sleep}}));
}

Box random_bounds(Rng& rng) {
    const Int3 low = rng.cell_in(box_at({}), rng.pick({0, 20, 1'000'000'000}));
    // A row of more than 32 bricks takes two words in the bitmaps of sleep.
    return box_at(low, rng.one_in(4) ? Int3{270, 12, 3} : rng.cell_in({{1, 9, 1}, {27, 27, 27}}));
}

// Stone counts as lava, which turns into it.
MaterialCounts conserved(MaterialCounts counts) {
    counts[kLava] += std::exchange(counts[kStone], 0);
    counts[kAir] = 0;
    return counts;
}

TEST(Run, RandomWorldsEditedInMidMotionConserveEveryMaterial) {
    Device device = make_device();
    for (uint64_t seed = 0; seed < 10; ++seed) {
        Rng rng(seed);
        Engine engine = make_engine(device, random_bounds(rng), seed);
        // Pieces would leave the grid, which is all that is counted here.
        engine.set_collapse(false);
        World& world = engine.world();
        std::vector<std::tuple<Ticket<EditReport>, Ticket<Census>, Ticket<std::vector<FlyingCell>>>> rounds;
        for (int round = 0; round < 24; ++round) {
            const MaterialId material = rng.pick({kSand, kWater, kLava, kSand, kWater, kStone, kSoil, kAir});
            const Ticket<EditReport> edit = world.edit(place(rng.box_near(world.bounds(), 14), material));
            engine.simulation().step(rng.between(0, 6));
            rounds.emplace_back(edit, world.count(), world.flying_cells());
        }
        MaterialCounts ledger{};
        for (const auto& [edit, census, flying] : rounds) {
            const EditReport report = done(edit);
            for (int id = 0; id < kMaterialIdCount; ++id)
                ledger[id] += report.placed[id] - report.removed[id];
            MaterialCounts counts = done(census).materials;
            for (const FlyingCell& drop : done(flying)) ++counts[drop.cell.material()];
            ASSERT_EQ(conserved(counts), conserved(ledger)) << "seed " << seed;
        }
    }
}

TEST(Run, SleepingChangesNoResult) {
    Device device = make_device();
    for (uint64_t seed = 20; seed < 26; ++seed) {
        const auto hashes = [&](bool allow_sleep) {
            Rng rng(seed);
            Engine engine = make_engine(device, random_bounds(rng), seed, allow_sleep);
            World& world = engine.world();
            std::vector<uint64_t> seen;
            scatter(world, rng, 6, 20, {kStone, kSand, seed % 2 == 0 ? kSand : kWater});
            for (int round = 0; round < 5; ++round) {
                engine.simulation().step(rng.pick({3, 17, 40}));
                // Looking puts bricks to sleep early.
                if (rng.one_in(2) && allow_sleep) done(engine.simulation().activity());
                seen.push_back(hash_of(world));
                scatter(world, rng, 1, 8, {kAir, kAir, kSand, kWater, kLava});
            }
            return seen;
        };
        EXPECT_EQ(hashes(true), hashes(false)) << "seed " << seed;
    }
}

TEST(Run, ChangesWakeSleepersAcrossEveryBrickOfALongWorld) {
    Device device = make_device();
    for (const bool leftward : {false, true}) {
        const auto hash = [&](bool allow_sleep) {
            Engine engine = make_engine(device, box_at({}, {520, 8, 1}), 0, allow_sleep);
            engine.add(place(engine.world().bounds(), kSand));
            done(engine.simulation().step(24));
            for (int x = leftward ? 7 : 0; x < 520; x += 8) engine.add(erase(box_at({x, 0, 0}, {1, 8, 1})));
            engine.simulation().step(24);
            return hash_of(engine.world());
        };
        EXPECT_EQ(hash(true), hash(false));
    }
}

TEST(Run, DependsOnTheSeedAndNotOnHowTicksAreGrouped) {
    Device device = make_device();
    const auto hash_after = [&](uint64_t seed, int ticks_at_once) {
        World world = make_world(device, box_at({}, {20, 20, 20}), seed);
        Rng rng(5);
        scatter(world, rng, 10, 12, {kSand, kWater, kLava});
        for (int tick = 0; tick < 24; tick += ticks_at_once) {
            // Each new simulation takes over from the cells and the tick alone.
            done(must(Simulation::create(world)).step(ticks_at_once));
        }
        EXPECT_EQ(world.tick(), 24U);
        return hash_of(world);
    };
    EXPECT_EQ(hash_after(1, 24), hash_after(1, 3));
    EXPECT_NE(hash_after(1, 24), hash_after(uint64_t{1} << 40 | 1, 24));
}

TEST(Rest, StepUntilRestStopsAtTheFirstTickAtRest) {
    Device device = make_device();
    for (uint64_t seed = 0; seed < 3; ++seed) {
        const auto start = [&](bool allow_sleep = true) {
            Engine engine = make_engine(device, box_at({-3, 0, 2}, {13, 18, 12}), seed, allow_sleep);
            Rng rng(seed);
            scatter(engine.world(), rng, 4, 6, {kSand, kSand, kStone});
            engine.add(place(box_at({3, 17, 8}), kSand));
            return engine;
        };
        Engine watched = start();
        while (!done(watched.simulation().activity()).at_rest) {
            done(watched.simulation().step());
            ASSERT_LT(watched.world().tick(), 200U);
        }
        const uint64_t first = watched.world().tick();
        for (const uint64_t limit : {first - 1, first, first + 1, UINT64_MAX}) {
            Engine engine = start();
            EXPECT_EQ(done(engine.simulation().step_until_rest(limit)), limit >= first);
            EXPECT_EQ(engine.world().tick(), std::min(limit, first));
            EXPECT_EQ(done(engine.simulation().activity()).awake_bricks == 0, limit >= first);
            EXPECT_TRUE(done(engine.simulation().step_until_rest(5)));
            EXPECT_EQ(engine.world().tick(), first);
            EXPECT_EQ(hash_of(engine.world()), hash_of(watched.world()));
        }
        Engine sleepless = start(false);
        EXPECT_TRUE(done(sleepless.simulation().step_until_rest(first + 9)));
        EXPECT_EQ(sleepless.world().tick(), first);
    }
}

TEST(Rest, FreesTheAirThatWasUsedAndDispatchesNothing) {
    Device device = make_device();
    Engine engine = make_engine(device, box_at({}, {24, 64, 24}));
    engine.add(place(box_at({11, 60, 11}, {2, 4, 2}), kSand));
    device.set_timing(Timing::kKernels);
    const auto ran_kernels = [&](uint64_t ticks) {
        done(engine.simulation().step(ticks));
        return std::ranges::any_of(device.take_timings(),
                                   [](const PassTime& time) { return time.name.starts_with("sim/"); });
    };
    EXPECT_TRUE(ran_kernels(140));
    EXPECT_EQ(done(engine.world().count()).bounds.min.y, 0);
    EXPECT_EQ(engine.world().stored_bricks(), bricks_of(done(engine.world().count()).bounds).volume());
    EXPECT_FALSE(ran_kernels(uint64_t{1} << 40));
    EXPECT_EQ(engine.world().tick(), 140 + (uint64_t{1} << 40));

    engine.add(place(box_at({0, 5, 0}), kSand));
    EXPECT_TRUE(ran_kernels(6));
    EXPECT_EQ(done(engine.world().count(box_at({}))).cells, 1U);
}

TEST(Emitter, FiresJustBeforeItsTicks) {
    Device device = make_device();
    const auto firings = [&](uint64_t every, uint64_t start, uint64_t stop) {
        Engine engine = make_engine(device, box_at({}, {8, 8, 8}));
        must(engine.add_emitter({place(box_at({}), kSoil), every, start, stop}));
        std::vector<int> ticks;
        for (int tick = 0; tick < 12; ++tick) {
            engine.simulation().step();
            if (done(engine.add(erase(box_at({})))).removed[kSoil] == 1) ticks.push_back(tick);
        }
        return ticks;
    };
    EXPECT_THAT(firings(1, 0, 3), ElementsAre(0, 1, 2));
    EXPECT_THAT(firings(3, 2, 8), ElementsAre(2, 5));
    EXPECT_THAT(firings(3, 2, 9), ElementsAre(2, 5, 8));
    EXPECT_THAT(firings(5, 1, UINT64_MAX), ElementsAre(1, 6, 11));
    EXPECT_THAT(firings(UINT64_MAX, 1, UINT64_MAX), ElementsAre(1));
    EXPECT_THAT(firings(0, 4, UINT64_MAX), ElementsAre(4));
    Engine engine = make_engine(device, box_at({}, {8, 8, 8}));
    EXPECT_THAT(message_of(engine.add_emitter({place(box_at({}), kSoil), 1, 4, 4})), HasSubstr("never fire"));
}

TEST(Emitter, WakesARestingWorldAndPutsOffItsRest) {
    Device device = make_device();
    Engine engine = make_engine(device, box_at({}, {8, 8, 8}));
    EXPECT_THAT(message_of(engine.add_emitter({place(box_at({}), 99)})), HasSubstr("no material 99"));
    // The later emitter has the last word.
    must(engine.add_emitter({place(box_at({4, 7, 4}), kSoil), 1'000'000, 500, 2'000'501}));
    must(engine.add_emitter({place(box_at({4, 7, 4}), kSand), 1'000'000, 500, 2'000'501}));
    EXPECT_EQ(engine.emitters().size(), 2U);
    EXPECT_FALSE(done(engine.simulation().step_until_rest(400)));
    const Activity waiting = done(engine.simulation().activity());
    EXPECT_EQ(waiting.awake_bricks, 0U);
    EXPECT_FALSE(waiting.at_rest);

    EXPECT_TRUE(done(engine.simulation().step_until_rest(UINT64_MAX)));
    EXPECT_THAT(engine.world().tick(), testing::AllOf(testing::Gt(2'000'505U), testing::Lt(2'000'530U)));
    const Census census = done(engine.world().count());
    EXPECT_EQ(census.materials[kSand], 3U);
    EXPECT_EQ(census.cells, 3U);
}

// Grains in many bricks, each of which needs new slots as it falls.
Engine make_hail(Device& device) {
    Engine engine = make_engine(device, box_at({}, {144, 24, 144}));
    for (int x = 4; x < 144; x += 8) engine.add(place(box_at({x, 18, 0}, {1, 1, 144}), kSand));
    must(engine.world().finish());
    return engine;
}

TEST(Run, AtTheBudgetATickFailsWholeAndLaterGoesOnAsIfItHadNot) {
    Device roomy = make_device();
    Engine free_run = make_hail(roomy);
    const uint64_t first_bytes = roomy.allocated_bytes();
    std::vector<Ticket<Census>> censuses;
    for (int tick = 0; tick <= 8; ++tick) {
        censuses.push_back(free_run.world().count());
        free_run.simulation().step();
    }
    must(free_run.world().finish());
    ASSERT_GT(roomy.allocated_bytes(), first_bytes);

    // Another world holds the memory that the pool would grow into.
    Device tight = make_device(first_bytes * 2);
    std::optional<Engine> other = make_hail(tight);
    Engine engine = make_hail(tight);
    EXPECT_THAT(message_of(engine.simulation().step(8)), HasSubstr("memory budget"));
    const uint64_t reached = engine.world().tick();
    ASSERT_LT(reached, 8U);
    EXPECT_EQ(hash_of(engine.world()), done(censuses[reached]).hash);
    EXPECT_THAT(message_of(engine.simulation().step_until_rest(8)), HasSubstr("memory budget"));
    EXPECT_EQ(done(engine.world().snapshot()).tick(), reached);

    other.reset();
    done(engine.simulation().step(8 - reached));
    EXPECT_EQ(hash_of(engine.world()), done(censuses[8]).hash);
}

TEST(Run, TheEmittersOfATickThatIsTriedAgainFireOnce) {
    Device roomy = make_device();
    const Engine measure = make_hail(roomy);
    Device tight = make_device(roomy.allocated_bytes() * 2);
    std::optional<Engine> other = make_hail(tight);
    Engine engine = make_hail(tight);
    // In each tick, one firing puts wood in a cell of its own, and a second would turn that into metal.
    for (int32_t tick = 0; tick < 8; ++tick) {
        const Box cell = box_at(engine.world().bounds().min + Int3{tick, 0, 0});
        must(engine.add_emitter(
            {Edit{.shape = cell, .material = kMetal, .filter = {kWood}}, 0, static_cast<uint64_t>(tick)}));
        must(engine.add_emitter({Edit{.shape = cell, .material = kWood, .filter = ~MaterialSet{kMetal}}, 0,
                                 static_cast<uint64_t>(tick)}));
    }
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT(message_of(engine.simulation().step(8)), HasSubstr("memory budget"));
    other.reset();
    done(engine.simulation().step(8 - engine.world().tick()));
    const Census census = done(engine.world().count());
    EXPECT_EQ(census.materials[kWood], 8U);
    EXPECT_EQ(census.materials[kMetal], 0U);
}

TEST(Run, AWorldHasOneSimulation) {
    Device device = make_device();
    Engine engine = make_engine(device, box_at({}, {8, 8, 8}));
    EXPECT_THAT(message_of(Simulation::create(engine.world())), HasSubstr("simulation already"));
}

TEST(Run, StormKeepsItsCellsAwakeOrNot) {
    Device device = make_device();
    const auto hash = [&](bool allow_sleep) {
        Engine engine = make_engine(device, box_at({}, {128, 64, 128}), 0, allow_sleep);
        const MaterialCounts placed = done(engine.add(BenchmarkTerrain{true, 128})).placed;
        engine.simulation().step(4);
        const Census census = done(engine.world().count());
        EXPECT_EQ(conserved(census.materials), conserved(placed));
        EXPECT_GT(census.materials[kStone], placed[kStone]);
        return census.hash;
    };
    EXPECT_EQ(hash(true), hash(false));
}

TEST(Run, StormAndHillsHaveTheirKnownCells) {
    Device device = make_device();
    const auto counts = [&](bool storm) {
        Engine engine = make_engine(device, box_at({}, {128, 64, 128}));
        engine.add(BenchmarkTerrain{storm, 128});
        const MaterialCounts all = done(engine.world().count()).materials;
        return std::array{all[kStone], all[kWater], all[kLava], all[kSand]};
    };
    EXPECT_THAT(counts(true), ElementsAre(420'128, 122'387, 6'165, 116'327));
    EXPECT_THAT(counts(false), ElementsAre(398'857, 0, 0, 0));
}

}  // namespace
}  // namespace scree::test
