// The pool, the queue, the memory budget and the hash.
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "core/access.h"
#include "core/for_each.h"
#include "support/dense_world.h"
#include "support/worlds.h"
#include "voxel/store.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

constexpr uint64_t kMebibyte = 1 << 20;

// A layer one cell thick, which needs a slot in every brick that it crosses.
Box sheet(const World& world, int y) {
    return {{world.bounds().min.x, y, world.bounds().min.z},
            {world.bounds().max.x, y + 1, world.bounds().max.z}};
}

TEST(Storage, OnlyMixedBricksTakeSlotsAndSlotsComeBack) {
    Device device = make_device();
    World world = make_world(device, box_at({-32, 0, 0}, {64, 32, 64}));
    const auto stored_after = [&](const Edit& edit) {
        done(world.edit(edit));
        return world.stored_bricks();
    };
    EXPECT_EQ(stored_after(place(world.bounds(), kStone)), 0U);
    EXPECT_EQ(stored_after({.shape = world.bounds(), .mode = EditMode::kPaint, .color = Rgb{1, 2, 3}}), 0U);
    EXPECT_EQ(stored_after(erase(box_at({-8, 8, 8}, {16, 8, 8}))), 0U);
    EXPECT_EQ(stored_after(place(box_at({-1, 8, 8}, {2, 1, 1}), kSand)), 2U);
    EXPECT_EQ(stored_after(erase(box_at({0, 8, 8}))), 1U);
    EXPECT_EQ(stored_after({.shape = box_at({-8, 8, 8}, {8, 8, 8}), .material = kSand, .filter = {kAir}}),
              0U);

    // Many times more slots than the pool has pass through it.
    const uint64_t bytes = device.allocated_bytes();
    for (int round = 0; round < 20; ++round) {
        ASSERT_EQ(stored_after(place(sheet(world, round), kWood)), 64U);
        ASSERT_EQ(stored_after(erase(world.bounds())), 0U);
    }
    EXPECT_EQ(device.allocated_bytes(), bytes);
}

TEST(Storage, WorkQueuedBehindAGrowthKeepsItsOrder) {
    Device device = make_device();
    World world = make_world(device, box_at({-3, 0, 5}, {150, 64, 120}));
    DenseWorld model(world.bounds());
    const uint64_t bytes = device.allocated_bytes();
    const Box column = box_at({60, 0, 60}, {9, 64, 9});
    std::vector<Ticket<EditReport>> edits;
    std::vector<Ticket<Census>> counts;
    std::vector<Edit> script;
    Rng rng(3);
    for (int i = 0; i < 48; ++i) {
        const Shape shape = i % 6 == 0 ? sheet(world, i + 9) : rng.box_near(column, 12);
        script.push_back(place(shape, rng.pick({kStone, kSand, kWood})));
    }
    for (const Edit& edit : script) {
        edits.push_back(world.edit(edit));
        counts.push_back(world.count(column));
    }
    // Polling alone gets the queue past each hold.
    while (!counts.back().ready()) std::this_thread::yield();
    for (size_t i = 0; i < script.size(); ++i) {
        EXPECT_EQ(done(edits[i]).placed, model.edit(script[i]).placed) << i;
        EXPECT_EQ(done(counts[i]).materials, model.count(column).materials) << i;
    }
    EXPECT_EQ(first_difference(DenseWorld(world), model), std::nullopt);
    EXPECT_GT(device.allocated_bytes(), bytes + 2 * kMebibyte);
}

TEST(Storage, AtTheBudgetAnEditFailsWholeAndDiggingGoesOn) {
    Device device = make_device(4 * kMebibyte);
    EXPECT_THAT(message_of(World::create(device, {.bounds = box_at({}, {2048, 2048, 2048})})),
                HasSubstr("memory budget of 4 MiB"));
    EXPECT_EQ(device.peak_bytes(), 0U);

    World world = make_world(device, box_at({}, {128, 128, 128}));
    done(world.edit(place(box_at({}, {128, 16, 128}), kStone)));
    std::vector<Ticket<EditReport>> sheets;
    for (int y = 20; y < 128; y += 8) sheets.push_back(world.edit(place(sheet(world, y), kWood)));
    const Ticket<Census> after_sheets = world.count();
    const auto fitted = std::ranges::count_if(sheets, [](const auto& ticket) { return bool{ticket.wait()}; });
    ASSERT_GT(fitted, 1);
    EXPECT_THAT(message_of(sheets.back()), HasSubstr("memory budget of 4 MiB"));
    EXPECT_EQ(done(after_sheets).materials[kWood], fitted * 128U * 128U);

    // Take every slot that placing may have.
    Int3 crumb{0, 127, 0};
    for (; world.edit(place(box_at(crumb), kSand)).wait(); crumb.z += crumb.x == 0 ? 8 : 0) {
        crumb.x = (crumb.x + 8) % 128;
        ASSERT_LT(crumb.z, 128);
    }
    const Census full = done(world.count());
    const uint64_t dug = done(world.edit(erase(Sphere{{64, 8, 64}, 7}))).removed[kStone];
    EXPECT_GT(dug, 1000U);
    EXPECT_EQ(done(world.count()).cells, full.cells - dug);

    const uint64_t hash = hash_of(world);
    const Model saved = done(world.snapshot()).to_model();
    done(world.edit(erase(box_at({0, 16, 0}, {128, 8, 128}))));
    done(world.edit(place(box_at(crumb), kSand)));
    EXPECT_LE(device.peak_bytes(), device.budget_bytes());

    Device roomy = make_device();
    World copy = make_world(roomy, world.bounds());
    done(copy.restore(saved, 0));
    EXPECT_EQ(hash_of(copy), hash);
}

TEST(Storage, TicketsAndSnapshotsOutliveTheirWorld) {
    std::optional<Snapshot> snapshot;
    std::vector<Ticket<EditReport>> tickets;
    {
        Device device = make_device();
        World world = make_world(device, box_at({}, {16, 16, 16}));
        world.edit(place(box_at({1, 2, 3}), kSand));
        const Ticket<Snapshot> taken = world.snapshot();
        world.edit(erase(world.bounds()));
        snapshot = done(taken);
        for (int i = 0; i < 50; ++i) tickets.push_back(world.edit(place(sheet(world, i % 16), kWood)));
    }
    EXPECT_EQ(snapshot->to_model().cells.tight_box(), box_at({1, 2, 3}));
    for (const auto& ticket : tickets) {
        ASSERT_TRUE(ticket.ready());
        EXPECT_THAT(message_of(ticket), testing::AnyOf("no error", HasSubstr("world was destroyed")));
    }
}

TEST(Census, CountsPastTwoToThe32) {
    Device device = make_device();
    World world = make_world(device, box_at({-1024, 0, -1024}, {2048, 1032, 2048}));
    world.edit(place(box_at(world.bounds().min), kSand));
    world.edit(place(box_at(world.bounds().max - Int3{1, 1, 1}), kSand));
    const Census census = done(world.count());
    EXPECT_EQ(census.materials[kAir], (uint64_t{1032} << 22) - 2);
    EXPECT_EQ(census.cells, 2U);
    EXPECT_EQ(census.bounds, world.bounds());

    // On a software device an edit takes minutes over eight million bricks, so the table is filled directly.
    gpu::Commands& commands = *must(context_of(device)->begin());
    commands.fill(store_of(world)->table(), Cell::of(kStone).bits);
    must(context_of(device)->submit(commands));
    EXPECT_EQ(done(world.count()).materials[kStone], uint64_t{1032} << 22);
}

TEST(Census, HashDependsOnlyOnWhatTheCellsAre) {
    Device device = make_device();
    const Box block = box_at({8, 8, 8}, {8, 8, 8});
    const Edit red{.shape = box_at({0, 0, 0}, {3, 3, 3}), .color = Rgb{255, 0, 0}};
    const Edit blue{.shape = box_at({17, 1, 1}, {3, 3, 3}), .color = Rgb{0, 0, 255}};
    World first = make_world(device, box_at({}, {24, 24, 24}));
    for (const Edit& edit : {red, blue, place(block, kSand)}) first.edit(edit);

    // Other slots, palette order, bounds, seed and color of sand.
    WorldDesc desc{.bounds = box_at({-9, -1, 0}, {40, 30, 20}), .seed = 5};
    desc.materials.materials[kSand].look.color = {1, 2, 3};
    World second = must(World::create(device, desc));
    for (const Edit& edit : {place(block, kSand), blue, red}) second.edit(edit);
    EXPECT_EQ(hash_of(second), hash_of(first));
    // Cut by the box, a uniform brick is hashed cell by cell, as a stored one is.
    second.edit(place(box_at({8, 15, 8}), kWood));
    const Box most = box_at({}, {24, 15, 24});
    EXPECT_EQ(done(second.count(most)).hash, done(first.count(most)).hash);

    std::set<uint64_t> hashes;
    const auto hash_with = [&](std::initializer_list<std::pair<Int3, Cell>> cells) {
        Model model{must(CellGrid::create(first.bounds())),
                    {{{255, 0, 0}}, {{255, 0, 1}}, {{255, 0, 0}, 0.2F}, {}}};
        for (const auto& [at, cell] : cells) model.cells.set(at, cell);
        done(first.restore(model, hashes.size()));
        return hash_of(first);
    };
    const auto is_new = [&](uint64_t hash) { return hashes.insert(hash).second; };
    const Cell sand = Cell::of(kSand);
    EXPECT_TRUE(is_new(hash_with({})));
    for (const Int3 at : {Int3{1, 1, 1}, {2, 1, 1}, {1, 2, 1}, {1, 1, 2}, {9, 1, 1}, {1, 9, 1}, {1, 1, 9}}) {
        EXPECT_TRUE(is_new(hash_with({{at, sand}}))) << at;
    }
    for (const Cell cell : {Cell::of(kWood), Cell::of(kSand, 1), Cell::of(kSand, 2), Cell::of(kSand, 4),
                            Cell::of(kSand, 0, 1), Cell::of(kSand, 0, 128)}) {
        EXPECT_TRUE(is_new(hash_with({{{1, 1, 1}, cell}}))) << cell.bits;
    }
    EXPECT_TRUE(is_new(hash_with({{{1, 1, 1}, sand}, {{2, 1, 1}, Cell::of(kWood)}})));
    EXPECT_TRUE(is_new(hash_with({{{2, 1, 1}, sand}, {{1, 1, 1}, Cell::of(kWood)}})));
    // The same red, with another surface and as a direct color.
    EXPECT_FALSE(is_new(hash_with({{{1, 1, 1}, Cell::of(kSand, 3)}})));
    EXPECT_FALSE(is_new(hash_with({{{1, 1, 1}, Cell::of(kSand, kDirectColor | 31 << 10)}})));
}

}  // namespace
}  // namespace scree::test
