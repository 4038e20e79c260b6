#include <gmock/gmock.h>
#include <scree/engine.h>
#include <sys/stat.h>

#include <future>
#include <random>

#include "core/access.h"
#include "core/for_each.h"
#include "gpu/context.h"
#include "support/full_disk.h"
#include "support/support.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr Box kBounds{{-9, -3, 50}, {21, 30, 75}};

uint64_t hash_of(Engine& engine) { return must(engine.world().count().wait()).hash; }

Edit sand_in_the_air() { return {.shape = Sphere{{5, 22, 62}, 5}, .material = kSand}; }

Edit random_edit(std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const Int3 size = kBounds.size();
    const Int3 center = kBounds.min + Int3{below(size.x), below(size.y), below(size.z)};
    Edit edit{.shape = Sphere{to_vec3(center), 2.0 + below(5)},
              .material = static_cast<MaterialId>(1 + below(4))};
    if (below(2) == 0) edit.color = Rgb{static_cast<uint8_t>(random()), 40, 90};
    return edit;
}

class Keeping : public testing::Test {
protected:
    Engine make_engine(uint64_t seed = 0) {
        return must(Engine::create(device_, {.world = {kBounds, seed}}));
    }
    Engine reopen(const OpenDesc& desc = {}) { return must(Engine::open(device_, path_, desc)); }

    Device device_ = make_device();
    ScratchFolder folder_;
    std::filesystem::path path_ = folder_ / "world.scree";
};

using Saving = Keeping;
using Undo = Keeping;

TEST_F(Saving, InMidMotionChangesNoResult) {
    for (uint32_t seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        Engine engine = make_engine(uint64_t{seed} << 40 | seed);
        for (int count = 0; count < 20; ++count) engine.add(random_edit(random));
        auto model = std::make_shared<Model>(Model{must(CellGrid::create({{}, {2, 1, 3}})), {{{9, 8, 7}}}});
        model->cells.set({1, 0, 2}, Cell::of(kSand, 1));
        must(engine.add_emitter({random_edit(random), 3, 1, 20}));
        must(engine.add_emitter({Stamp{model, {3, 25, 60}, 1}, 5}));
        must(engine.add_emitter({random_edit(random), 0, 2 + seed}));

        engine.simulation().step(2 + seed);
        const Ticket<> saved = engine.save(path_);
        const Ticket<Census> at_save = engine.world().count();
        engine.simulation().step(24);
        must(saved.wait());

        Engine resumed = reopen();
        EXPECT_EQ(resumed.world().tick(), 2 + seed);
        EXPECT_EQ(hash_of(resumed), must(at_save.wait()).hash);
        resumed.simulation().step(24);
        EXPECT_EQ(hash_of(resumed), hash_of(engine)) << seed;
        EXPECT_NE(hash_of(resumed), must(at_save.wait()).hash);
    }
}

TEST_F(Saving, HoldsALargeEditMadeJustBefore) {
    Engine engine = must(Engine::create(device_, {.world = {.bounds = {{}, {128, 128, 128}}}}));
    engine.add(Edit{.shape = Sphere{{64, 64, 64}, 70}, .material = kWater, .color = Rgb{1, 2, 3}});
    must(engine.save(path_).wait());
    Engine resumed = reopen();
    EXPECT_EQ(hash_of(resumed), hash_of(engine));
    EXPECT_GT(must(resumed.world().count().wait()).materials[kWater], 1'000'000);
}

TEST_F(Saving, WorldGoesOnWhileTheFileIsWritten) {
    Engine engine = make_engine();
    engine.add(sand_in_the_air());
    const uint64_t before = hash_of(engine);
    std::promise<void> resume;
    const std::shared_future<void> resumed = resume.get_future().share();
    const Ticket<> saved = engine.save(path_, [&](std::string_view, double) { resumed.wait(); });
    for (int frame = 0; frame < 4; ++frame) {
        must(engine.simulation().step().wait());
        engine.poll();
    }
    EXPECT_FALSE(saved.ready());
    resume.set_value();
    must(saved.wait());
    Engine opened = reopen();
    EXPECT_EQ(hash_of(opened), before);
}

TEST_F(Saving, FinishesWhenTheEngineGoesAway) {
    const Ticket<> saved = [&] {
        Engine engine = make_engine(3);
        engine.notes().data["score"] = {std::byte{42}};
        return engine.save(path_);
    }();
    ASSERT_TRUE(saved.ready());
    must(saved.wait());
    EXPECT_EQ(reopen().notes().data.at("score").at(0), std::byte{42});
}

TEST_F(Saving, FullDiskKeepsTheOldSaveAndTheWorld) {
#ifdef _WIN32
    GTEST_SKIP() << "a full disk is faked with a POSIX resource limit";
#else
    Engine engine = make_engine();
    must(engine.save(path_).wait());
    const std::string old = read_text(path_);
    engine.add(sand_in_the_air());
    const uint64_t hash = hash_of(engine);
    const Result<> saved = [&] {
        const FullDisk full(4096);
        return engine.save(path_).wait();
    }();
    EXPECT_THAT(message_of(saved), StartsWith(path_.string() + ": cannot write"));
    EXPECT_TRUE(read_text(path_) == old);
    must(engine.save(path_).wait());
    Engine resumed = reopen();
    EXPECT_EQ(hash_of(resumed), hash);
#endif
}

TEST_F(Saving, OpensARegionWithAnotherSeed) {
    Engine engine = make_engine(1);
    engine.add(sand_in_the_air());
    must(engine.save(path_).wait());
    const Box region{{3, 20, 60}, {12, 29, 66}};
    Engine part = reopen({.region = region, .seed = 9});
    EXPECT_TRUE(part.world().bounds() == region);
    EXPECT_EQ(part.world().seed(), 9);
    EXPECT_EQ(hash_of(part), must(engine.world().count(region).wait()).hash);
}

TEST_F(Saving, WorldOverTheBudgetIsRefusedByName) {
    Engine engine = must(Engine::create(device_, {.world = {.bounds = {{}, {128, 128, 128}}}}));
    Model model{must(CellGrid::create(engine.world().bounds()))};
    for_each_in(bricks_of(model.cells.box()),
                [&](Int3 brick) { model.cells.set(brick * 8, Cell::of(kStone)); });
    engine.world().restore(model, 0);
    must(engine.save(path_).wait());
    Device small = make_device(uint64_t{6} << 20);
    EXPECT_THAT(message_of(Engine::open(small, path_)),
                AllOf(StartsWith(path_.string()), HasSubstr("budget")));
}

// The file must never be made again: it stands for the saves that users have.
TEST_F(Saving, OpensASaveOfFormatVersion1) {
    Engine engine = must(Engine::open(device_, source_path("tests/engine/version-1.scree")));
    const Census census = must(engine.world().count().wait());
    EXPECT_EQ(census.hash, 0xba05f96b3e713011);
    EXPECT_EQ(census.materials[kFirstGameMaterial], 27);
    EXPECT_TRUE(engine.world().bounds() == kBounds);
    EXPECT_EQ(engine.world().tick(), 9);
    EXPECT_EQ(engine.world().seed(), 1234567890123456789);
    EXPECT_EQ(engine.world().materials().find("honey")->viscosity, 0.9);
    ASSERT_EQ(engine.emitters().size(), 2);
    EXPECT_EQ(engine.emitters()[0].every, 4);
    EXPECT_EQ(std::get<Stamp>(engine.emitters()[1].what).model->palette.at(0).metal, 1);
    EXPECT_EQ(engine.notes().camera.value_or(Camera()).fov, 50);
    EXPECT_EQ(engine.notes().sky.hour, 15.5);
    EXPECT_THAT(engine.notes().data.at("inventory"),
                testing::ElementsAre(std::byte{3}, std::byte{0}, std::byte{255}));
}

// It is collapsing.toml at tick 12, and must never be made again either.
TEST_F(Saving, OpensASaveOfRulesVersion2) {
    Engine engine = must(Engine::open(device_, source_path("tests/engine/version-2.scree")));
    EXPECT_EQ(engine.world().tick(), 12);
    EXPECT_EQ(done(engine.world().count()).hash, 0x73b0639cfcd9ae8d);
    EXPECT_EQ(engine.physics().bodies().size(), 2);
    EXPECT_EQ(engine.physics().joints().size(), 1);
    EXPECT_FALSE(done(engine.world().flying_cells()).empty());
    ASSERT_TRUE(must(engine.run_until_rest(4000)));
    EXPECT_EQ(done(engine.world().count()).materials[kGravel], 52);
}

// It is tests/cli/scenes/dam-break.toml at tick 70, and must never be made again either.
TEST_F(Saving, OpensASaveOfRulesVersion3) {
    Engine engine = must(Engine::open(device_, source_path("tests/engine/version-3.scree")));
    EXPECT_EQ(engine.world().tick(), 70);
    EXPECT_EQ(done(engine.world().count()).hash, 0xdb271a21405ff7b9);
    EXPECT_EQ(done(engine.world().count()).cells + done(engine.world().flying_cells()).size(), 8448);
    EXPECT_GT(done(engine.world().liquid_velocities(std::vector<Vec3>{{30, 0.5, 8}}))[0].x, 10);
}

// It is windy.toml at tick 20, and must never be made again either.
TEST_F(Saving, OpensASaveOfRulesVersion4) {
    Engine engine = must(Engine::open(device_, source_path("tests/engine/version-4.scree")));
    EXPECT_EQ(engine.world().tick(), 20);
    EXPECT_EQ(done(engine.world().count()).hash, 0x9ccabfd3daaf240f);
    EXPECT_EQ(engine.wind(), (Vec3{12, 0, -3}));
}

// It is walking.toml at tick 30, and must never be made again either.
TEST_F(Saving, OpensASaveWithCharactersOnTheirWay) {
    Engine engine = must(Engine::open(device_, source_path("tests/engine/version-4-characters.scree")));
    std::vector<Character> all = engine.physics().characters();
    ASSERT_EQ(all.size(), 2);
    EXPECT_EQ(all[0].status, PathStatus::kWalking);
    EXPECT_EQ(all[0].desc.costs, (std::vector<MaterialCost>{{kSoil, 2}}));
    EXPECT_EQ(all[1].order.chase, all[0].id);
    EXPECT_EQ(all[1].desc.height, 8);
    ASSERT_TRUE(must(engine.run_until_rest(600)));
    all = engine.physics().characters();
    EXPECT_LT(length(all[0].position - Vec3{40, 2, 6}), 1);
    EXPECT_GT(all[1].position.x, 25);
}

TEST_F(Undo, ReturnsToBeforeTheStrokeAfterMaterialHasMoved) {
    Engine engine = make_engine();
    engine.add(sand_in_the_air());
    engine.simulation().step(3);
    const uint64_t before = hash_of(engine);
    EXPECT_FALSE(engine.can_undo());
    const auto stroke = [&] {
        engine.add(Edit{.shape = Sphere{{5, 8, 62}, 6}, .material = kWater, .color = Rgb{0, 90, 90}});
        engine.simulation().step(30);
        return hash_of(engine);
    };
    engine.checkpoint();
    EXPECT_TRUE(engine.can_undo());
    const uint64_t after = stroke();

    must(engine.undo().wait());
    EXPECT_EQ(hash_of(engine), before);
    EXPECT_EQ(engine.world().tick(), 3);
    EXPECT_FALSE(engine.can_undo());
    must(engine.redo().wait());
    EXPECT_EQ(hash_of(engine), after);
    EXPECT_EQ(engine.world().tick(), 33);
    must(engine.undo().wait());
    EXPECT_EQ(stroke(), after);
}

TEST_F(Undo, CallsInARowTakeEffectInOrder) {
    Engine engine = make_engine();
    std::vector<Ticket<Census>> states;
    for (int32_t x = 0; x < 3; ++x) {
        engine.checkpoint();
        engine.add(Edit{.shape = Box{{x, 0, 60}, {x + 1, 1, 61}}});
        states.push_back(engine.world().count());
    }
    for (int count = 0; count < 3; ++count) engine.undo();
    EXPECT_EQ(message_of(engine.undo().wait()), "there is nothing to undo");
    engine.redo();
    must(engine.save(path_).wait());
    Engine saved = reopen();
    EXPECT_EQ(hash_of(saved), must(states[0].wait()).hash);
    engine.redo();
    must(engine.redo().wait());
    EXPECT_EQ(hash_of(engine), must(states[2].wait()).hash);
}

TEST_F(Undo, NewStrokeEndsRedo) {
    Engine engine = make_engine();
    engine.checkpoint();
    engine.add(sand_in_the_air());
    must(engine.undo().wait());
    EXPECT_TRUE(engine.can_redo());
    const Ticket<> remembered = engine.checkpoint();
    EXPECT_FALSE(engine.can_redo());
    must(remembered.wait());
    EXPECT_EQ(message_of(engine.redo().wait()), "there is nothing to redo");
}

/// Its cells hardly compress.
Stamp noise_stamp(uint32_t seed, Int3 at) {
    std::mt19937 random(seed);
    CellGrid cells = must(CellGrid::create({{}, {16, 16, 16}}));
    for_each_in(cells.box(),
                [&](Int3 cell) { cells.set(cell, Cell::of(kStone, 0x8000 | (random() & 0x7fff))); });
    return {std::make_shared<const Model>(std::move(cells)), at};
}

int count_undos(Engine& engine) {
    int count = 0;
    for (; engine.can_undo(); ++count) must(engine.undo().wait());
    return count;
}

TEST_F(Undo, StepsCostWhatChangedAndTheOldestAreForgottenPastTheLimit) {
    // A region takes about 8 KB, and the world 32 times that.
    for (const auto& [limit, least, most] : {std::tuple(200'000U, 10, 10), {50'000U, 2, 6}, {1U, 1, 1}}) {
        Engine engine =
            must(Engine::create(device_, {.world = {{{}, {512, 16, 256}}}, .history_bytes = limit}));
        for (int32_t i = 0; i < 32; ++i) engine.add(noise_stamp(i, {i % 8 * 64, 0, i / 8 * 64}));
        for (uint32_t stroke = 0; stroke < 10; ++stroke) {
            must(engine.checkpoint().wait());
            must(engine.save(path_).wait());
            engine.add(noise_stamp(100 + stroke, {}));
        }
        EXPECT_THAT(count_undos(engine), AllOf(testing::Ge(least), testing::Le(most))) << limit;
    }
}

TEST_F(Undo, OneThatDoesNotFitTheBudgetChangesNothing) {
    Device small = make_device(uint64_t{96} << 20);
    Engine engine = must(Engine::create(small, {.world = {{{}, {256, 128, 128}}}}));
    // Each of its bricks needs storage, and the undo needs that for both halves at once.
    const auto fill_half = [&](int32_t x) {
        Model model{must(CellGrid::create({{x, 0, 0}, {x + 128, 128, 128}}))};
        for_each_in(bricks_of(model.cells.box()),
                    [&](Int3 brick) { model.cells.set(brick * 8, Cell::of(kStone)); });
        engine.world().restore({}, 0);
        engine.world().restore(model, 0);
    };
    fill_half(0);
    must(engine.checkpoint().wait());
    const uint64_t before = hash_of(engine);
    fill_half(128);
    const uint64_t after = hash_of(engine);
    {
        gpu::Context& context = *context_of(small);
        must(context.wait_idle());
        const gpu::Buffer hog =
            must(context.allocate(context.free_bytes() - (2 << 20), gpu::Memory::kDevice, "a test"));
        EXPECT_THAT(message_of(engine.undo().wait()), HasSubstr("budget"));
    }
    must(small.wait_idle());
    EXPECT_EQ(hash_of(engine), after);
    must(engine.undo().wait());
    EXPECT_EQ(hash_of(engine), before);
}

TEST_F(Saving, GoesThroughAPipe) {
#ifdef _WIN32
    GTEST_SKIP() << "it needs a POSIX named pipe";
#else
    Engine engine = make_engine();
    engine.add(sand_in_the_air());
    const std::filesystem::path pipe = folder_ / "pipe.scree";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    std::future<std::string> bytes = std::async(std::launch::async, read_text, pipe);
    must(engine.save(pipe).wait());
    folder_.write("world.scree", bytes.get());
    Engine opened = reopen();
    EXPECT_EQ(hash_of(opened), hash_of(engine));
#endif
}

}  // namespace
}  // namespace scree::test
