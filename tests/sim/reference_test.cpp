// The tick on the GPU, with its sleep and caches, against the plain one.
#include "sim/reference.h"

#include <fmt/format.h>
#include <scree/engine.h>

#include <algorithm>

#include "core/access.h"
#include "core/for_each.h"
#include "sim/automaton.h"
#include "sim/block/gas_flow.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

MaterialId any_of(const std::vector<MaterialId>& ids, Rng& rng) {
    return ids[rng.between(0, static_cast<int>(ids.size()))];
}

// Two materials of each phase, with reactions and decay between any of them, air included.
MaterialTable random_table(Rng& rng) {
    MaterialTable table{.materials = {{kAir, "air", Phase::kGas, 1.2}}};
    std::vector<MaterialId> ids{kAir};
    for (int i = 0; i < 8; ++i) ids.push_back(static_cast<MaterialId>(kFirstGameMaterial + 23 * i));
    for (int i = 0; i < 8; ++i) {
        const auto phase = static_cast<Phase>(i % 4);
        Material material{
            ids[i + 1], fmt::format("m{}", i), phase,
            phase == Phase::kGas ? rng.pick<double>({0.5, 1.2, 3}) : 500.0 * (1 + rng.between(0, 4)),
            rng.pick<double>({0, 0, 0.5, 0.9, 1})};
        if (rng.between(0, 4) == 0) material.decay = {any_of(ids, rng), rng.pick<double>({0.002, 0.05})};
        table.materials.push_back(material);
    }
    for (int count = 2 + rng.between(0, 8); count > 0; --count) {
        Reaction reaction{any_of(ids, rng), ids[1 + rng.between(0, 8)], any_of(ids, rng), any_of(ids, rng),
                          rng.pick<double>({0.01, 0.25, 1})};
        if (rng.between(0, 2) == 0) reaction.b_becomes = reaction.b;
        table.reactions.push_back(reaction);
    }
    return table;
}

void scatter_boxes(World& world, Rng& rng, const std::vector<MaterialId>& ids) {
    const Box bounds = world.bounds();
    for (int i = 0; i < 14; ++i) {
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = bounds.min[axis] - 3 + rng.between(0, bounds.size()[axis]);
            box.max[axis] = box.min[axis] + 2 + rng.between(0, 14);
        }
        Edit edit{.shape = box, .material = any_of(ids, rng)};
        if (i % 3 == 0) edit.color = Rgb{static_cast<uint8_t>(i), 9, 9};
        world.edit(edit);
    }
}

std::vector<MaterialId> ids_of(const MaterialTable& table) {
    std::vector<MaterialId> ids(table.materials.size());
    std::ranges::transform(table.materials, ids.begin(), &Material::id);
    return ids;
}

std::multiset<std::array<uint32_t, 8>> words_of(const std::vector<PackedFlyer>& flyers) {
    std::multiset<std::array<uint32_t, 8>> words;
    for (const PackedFlyer& flyer : flyers) words.insert(std::bit_cast<std::array<uint32_t, 8>>(flyer));
    return words;
}

void expect_equal_runs(World& world, const WorldDesc& desc, int ticks, bool flows = false) {
    Simulation simulation = must(Simulation::create(world));
    const std::vector<Cell> start = must(world.read(desc.bounds).wait());
    ReferenceTick reference(desc, start, world.palette());
    for (int tick = 0; tick < ticks; ++tick) {
        // Asking for the activity changes what is asleep, and so must change nothing else.
        if (tick % 7 == 5) must(simulation.activity().wait());
        simulation.step();
        reference.advance();
        ASSERT_EQ(words_of(done(store_of(world)->queue().push(FlyingCells::read_job()))),
                  words_of(reference.flyers()))
            << "after tick " << tick;
        const std::vector<Cell> cells = must(world.read(desc.bounds).wait());
        const auto [got, wanted] = std::ranges::mismatch(cells, reference.cells());
        ASSERT_TRUE(got == cells.end()) << fmt::format("after tick {}, cell {} is {:08x}, not {:08x}", tick,
                                                       got - cells.begin(), got->bits, wanted->bits);
        const std::vector<PackedNode> nodes =
            done(store_of(world)->queue().push(impl_of(simulation).read_flow_job()));
        ASSERT_EQ(reference.difference_from(nodes), "") << "after tick " << tick;
    }
    EXPECT_TRUE(reference.cells() != start);
    EXPECT_TRUE(!flows || reference.most_held() > 0);
}

TEST(Tick, MatchesReferenceWithBuiltInMaterials) {
    Device device = make_device();
    for (uint32_t seed = 1; seed <= 3; ++seed) {
        SCOPED_TRACE(seed);
        Rng rng(seed);
        const Int3 low{rng.between(0, 40) - 20, rng.between(0, 40) - 20, rng.between(0, 40) - 20};
        const WorldDesc desc{{low, low + Int3{21, 19, 18}}, seed};
        World world = must(World::create(device, desc));
        scatter_boxes(world, rng, {kStone, kWater, kWater, kWater, kLava, kSand});
        expect_equal_runs(world, desc, 48);
    }
}

TEST(Tick, MatchesReferenceWithRandomTables) {
    Device device = make_device();
    for (uint32_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Rng rng(seed);
        const WorldDesc desc{{{-5, 2, 0}, {12, 18, 13}}, seed, random_table(rng)};
        World world = must(World::create(device, desc));
        scatter_boxes(world, rng, ids_of(desc.materials));
        expect_equal_runs(world, desc, 24);
    }
}

// A material's count may fall only if a rule uses it up, and rise only if one makes it.
void expect_declared_changes(const MaterialTable& table, const Census& before, const Census& after) {
    MaterialSet used;
    MaterialSet made;
    const auto declare = [&](MaterialId from, MaterialId to) {
        if (from == to) return;
        used.add(from);
        made.add(to);
    };
    for (const Reaction& reaction : table.reactions) {
        declare(reaction.a, reaction.a_becomes);
        declare(reaction.b, reaction.b_becomes);
    }
    for (const Material& material : table.materials) {
        if (material.decay.chance > 0) declare(material.id, material.decay.into);
    }
    for (size_t i = 0; i < kMaterialIdCount; ++i) {
        const auto id = static_cast<MaterialId>(i);
        EXPECT_TRUE(after.materials[id] >= before.materials[id] || used.contains(id)) << "lost " << i;
        EXPECT_TRUE(after.materials[id] <= before.materials[id] || made.contains(id)) << "gained " << i;
    }
}

// Long enough for bricks to fall asleep, and with empty ones for the cells to wake.
uint64_t hash_after_random_rules(Device& device, uint32_t seed, bool allow_sleep) {
    Rng rng(seed);
    const WorldDesc desc{{{-5, 2, 0}, {35, 18, 8}}, seed, random_table(rng)};
    World world = must(World::create(device, desc));
    Simulation simulation = must(Simulation::create(world, {.allow_sleep = allow_sleep}));
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 6; ++i) {
            const Box box = rng.box_near(desc.bounds, 12);
            world.edit(place(box, any_of(ids_of(desc.materials), rng)));
        }
        const auto count_all = [&] {
            Census census = done(world.count());
            for (const FlyingCell& flyer : done(world.flying_cells())) {
                ++census.materials[flyer.cell.material()];
                --census.materials[kAir];
            }
            return census;
        };
        const Census before = count_all();
        done(simulation.step(64));
        expect_declared_changes(desc.materials, before, count_all());
    }
    return hash_of(world);
}

TEST(Tick, RandomTablesChangeCellsAsDeclaredAndAlikeOnEveryDeviceAwakeOrNot) {
    Device device = make_device();
    uint64_t all = 0;
    for (uint32_t seed = 1; seed <= 3; ++seed) {
        SCOPED_TRACE(seed);
        const uint64_t hash = hash_after_random_rules(device, seed, true);
        EXPECT_EQ(hash, hash_after_random_rules(device, seed, false));
        all = mix64(all ^ hash);
    }
    EXPECT_EQ(all, 0xa8366bec7d50c16cU);
}

TEST(Tick, MatchesReferenceInAWindAfterABlast) {
    Device device = make_device();
    MaterialTable table = MaterialTable::built_in();
    const MaterialId mist = must(table.add(Material{.name = "mist", .phase = Phase::kGas, .density = 1.2}));
    const WorldDesc desc{{{-9, 0, -3}, {23, 24, 18}}, 5, table};
    Engine engine = must(Engine::create(device, {.world = desc, .collapse = false}));
    engine.add(place(box_at({-9, 2, 0}, {16, 9, 12}), mist));
    engine.add(Explosion{.center = {4, 8, 8}, .radius = 9});
    must(engine.set_wind({9, 3, -5}));
    ReferenceTick reference(desc, done(engine.world().read(desc.bounds)), {});
    reference.set_wind(Int3{9, 3, -5} * kWindUnit);
    for (int tick = 0; tick < 120; ++tick) reference.advance();
    must(engine.run(120));
    EXPECT_EQ(done(engine.world().read(desc.bounds)), reference.cells());
}

TEST(Tick, MatchesReferenceInAFloodThatLeapsOffALedge) {
    Device device = make_device();
    const WorldDesc desc{{{-9, 3, -2}, {23, 27, 7}}, 7};
    World world = must(World::create(device, desc));
    world.edit(place(Box{{-9, 3, -2}, {7, 13, 7}}, kStone));
    world.edit(place(Box{{-9, 13, -2}, {1, 26, 7}}, kWater));
    world.edit(place(Box{{1, 13, -2}, {2, 27, 7}}, kStone));
    world.edit(erase(Box{{1, 13, 1}, {2, 18, 5}}));
    world.edit(place(Box{{7, 3, -2}, {23, 6, 7}}, kOil));
    expect_equal_runs(world, desc, 100, true);
}

TEST(Tick, MatchesReferenceInSprayAndDeepWater) {
    Device device = make_device();
    const WorldDesc desc{{{0, 0, 0}, {24, 40, 16}}, 5};
    World world = must(World::create(device, desc));
    auto rain = std::make_shared<Model>(Model{must(CellGrid::create({{0, 0, 0}, {16, 16, 16}}))});
    Rng rng(5);
    for_each_in(rain->cells.box(), [&](Int3 cell) {
        rain->cells.set(cell, Cell::of(rng.pick<MaterialId>({kAir, kAir, kAir, kWater, kSand})));
    });
    world.edit({.shape = Box{{0, 0, 0}, {18, 19, 16}}, .material = kWater});
    world.stamp({rain, {0, 24, 0}});
    expect_equal_runs(world, desc, 32);
}

}  // namespace
}  // namespace scree::test
