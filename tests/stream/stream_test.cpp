#include <gmock/gmock.h>
#include <scree/terrain.h>

#include "core/for_each.h"
#include "stream/plain.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

class Stream : public testing::Test {
protected:
    Engine endless(const Land& land = plain()) {
        return must(Engine::create(device_, {.world = {.seed = 1}, .land = land}));
    }
    static Land valley(double view = 0) {
        return {.additions = {Valley{}},
                .start = {0, 96, 0},
                .window = Int3{256, 256, 256},
                .view_distance = view};
    }

    Device device_ = make_device();
};

TEST_F(Stream, ARegionIsTheSameByAnyRoute) {
    Engine engine = endless(valley());
    const Box box{{-64, 0, -64}, {64, 256, 64}};
    // The window leaves the box, jumps back over a part of it, and slides over the rest.
    for (const Vec3 point : {Vec3{-300, 200, 70}, Vec3{130, 128, -130}, Vec3{0, 128, 0}}) {
        go_to(engine, point);
        must(engine.run(2));
    }
    EXPECT_EQ(census_of(engine, box).hash, 0xc314c56c954c91f8);
    EXPECT_TRUE(must(engine.simulation().activity().wait()).at_rest);
}

TEST_F(Stream, ChangesComeBackAsTheyWereLeftAndGoOnMoving) {
    for (const Int3 home : {Int3{0, 0, 0}, Int3{-1'000'000'000, 0, 1'000'000'000}}) {
        const Box nearby{home - Int3{40, 30, 40}, home + Int3{40, 70, 40}};
        std::array<uint64_t, 2> hashes{};
        for (const bool leaves : {false, true}) {
            Engine engine = endless();
            go_to(engine, to_vec3(home));
            engine.add(Edit{.shape = Sphere{to_vec3(home), 12}, .mode = EditMode::kErase});
            engine.add(Edit{.shape = Sphere{to_vec3(home) + Vec3{3, 30, 0}, 6}, .material = kWater});
            engine.add(Edit{.shape = Sphere{to_vec3(home) + Vec3{-6, 50, 0}, 4},
                            .material = kSand,
                            .color = Rgb{1, 2, 3}});
            must(engine.run(45));
            const uint64_t left = census_of(engine, nearby).hash;
            for (const double away : {64, 400, -64, 0}) {
                if (leaves) go_to(engine, to_vec3(home) + Vec3{away, away > 100 ? 0 : away, 0});
            }
            EXPECT_EQ(census_of(engine, nearby).hash, left);
            must(engine.run(16));
            hashes[leaves ? 1 : 0] = census_of(engine, nearby).hash;
            EXPECT_NE(hashes[leaves ? 1 : 0], left);
        }
        EXPECT_EQ(hashes[0], hashes[1]);
    }
}

TEST_F(Stream, WhatFallsToTheWindowsEndWaitsAndGoesOn) {
    for (const MaterialId material : {kSand, kWater}) {
        Engine engine = endless();
        go_to(engine, {0, 192, 0});
        ASSERT_EQ(engine.world().bounds().min.y, 64);
        must(engine.add_emitter(
            {Edit{.shape = Box{{0, 100, 0}, {2, 101, 2}}, .material = material, .filter = {kAir}}, 4, 0,
             80}));
        must(engine.run(240));
        const Census waiting = census_of(engine, engine.world().bounds());
        EXPECT_EQ(waiting.bounds.min.y, 64);
        EXPECT_LE(waiting.bounds.size().x, 8) << "it has spread over an unseen floor";
        EXPECT_GE(waiting.bounds.size().y, 8);
        go_to(engine, {0, 0, 0});
        must(engine.run(200));
        EXPECT_EQ(census_of(engine, {{-100, 0, -100}, {100, 10, 100}}).materials[material],
                  waiting.materials[material]);
    }
}

TEST_F(Stream, AFloodWaitsAtTheWindowsSideAndGoesOn) {
    Engine engine = endless();
    const int side = engine.world().bounds().max.x;
    engine.set_collapse(false);
    engine.add(place(Box{{side - 42, 20, 0}, {side, 44, 12}}, kStone));
    engine.add(erase(Box{{side - 40, 22, 2}, {side, 44, 10}}));
    engine.add(place(Box{{side - 40, 22, 2}, {side - 24, 38, 10}}, kWater));
    const auto water_in = [&](const Box& box) {
        return census_of(engine, box).materials[kWater] + done(engine.world().flying_cells()).size();
    };
    must(engine.run(120));
    EXPECT_EQ(water_in(engine.world().bounds()), 16 * 16 * 8);
    EXPECT_GT(water_in({{side - 8, 22, 2}, {side, 44, 10}}), 50);
    go_to(engine, {side - 1.0, 20, 0});
    must(engine.run(120));
    EXPECT_EQ(water_in(engine.world().bounds()), 16 * 16 * 8);
    EXPECT_GT(census_of(engine, {{side, 0, -100}, {side + 100, 44, 100}}).materials[kWater], 400);
}

TEST_F(Stream, MemoryStaysFlatOnALongWay) {
    Engine engine = endless();
    uint64_t early = 0;
    for (int move = 1; move <= 40; ++move) {
        engine.follow({move * 64.0, 0, move * -20.0});
        must(engine.arrive());
        engine.add(Edit{.shape = Sphere{{move * 64.0, 0, move * -20.0}, 9}, .mode = EditMode::kErase});
        must(engine.run(1));
        must(device_.wait_idle());
        if (move <= 10) early = std::max(early, device_.allocated_bytes());
    }
    EXPECT_LE(device_.allocated_bytes(), early + (8 << 20));
}

TEST_F(Stream, PollingFollowsThePlayerWithoutWaiting) {
    Engine engine = endless();
    engine.physics().player() = Player{.route = {{300, 0}}};
    for (int frame = 0; frame < 200; ++frame) {
        engine.poll();
        must(engine.step(4).wait());
    }
    EXPECT_LT(length(engine.physics().player()->position - Vec3{300, 0, 0}), 0.1);
    EXPECT_THAT(engine.take_warnings(), testing::IsEmpty());
}

TEST_F(Stream, UndoReachesLandThatHasBeenLeft) {
    Engine engine = endless();
    const Box nearby{{-20, -20, -20}, {20, 20, 20}};
    const uint64_t untouched = census_of(engine, nearby).hash;
    engine.checkpoint();
    engine.add(Edit{.shape = Sphere{{}, 9}, .material = kWood});
    const uint64_t built = census_of(engine, nearby).hash;
    must(engine.undo().wait());
    EXPECT_EQ(census_of(engine, nearby).hash, untouched);
    go_to(engine, {1000, 0, 0});
    must(engine.redo().wait());
    go_to(engine, {});
    EXPECT_EQ(census_of(engine, nearby).hash, built);
    EXPECT_FALSE(engine.can_redo());
}

TEST_F(Stream, EditsAndLandShowBeyondTheWindow) {
    Engine engine = endless(valley(1000));
    const int ground = must(read_map(device_, {}, 1, {}))[0].height;
    engine.add(Edit{.shape = Box{{-12, ground - 8, -12}, {12, ground + 70, 12}}, .color = Rgb{255, 0, 255}});
    Renderer renderer = must(Renderer::create(device_, {33, 33}));
    const Vec3 eye{600, ground + 500.0, 0};
    go_to(engine, eye);
    must(
        renderer.draw_still(engine.world(), {.camera = {eye, {0, ground + 50.0, 0}}, .view = View::kAlbedo}));
    const std::vector<float> albedo = must(renderer.read_floats()).values;
    const size_t middle = albedo.size() / 2 - 1;
    EXPECT_GT(albedo[middle + 2], 10 * albedo[middle + 1]);
    for (size_t i = 33L * 3 * 12; i < albedo.size(); i += 3)
        ASSERT_GT(albedo[i] + albedo[i + 1], 0) << "a crack at " << i / 3;
}

TEST_F(Stream, DistantDetailArrivesALittleWithEachStep) {
    // On this budget, the second ring ends 512 cells from the eye.
    Device small = make_device(250'000'000);
    Engine engine = must(Engine::create(small, {.world = {.seed = 1}, .land = valley(1000)}));
    constexpr int kWidth = 320;
    constexpr int kHeight = 64;
    Renderer renderer = must(Renderer::create(small, {kWidth, kHeight}));
    // From above, at 4 cells a pixel.
    const auto depths_from = [&](double x) {
        go_to(engine, {x, 96, 0});
        const Camera camera{.position = {x, 3000, 0.5}, .look_at = {x, 0, 0.5}, .orthographic = 4 * kHeight};
        must(renderer.draw_still(engine.world(), {.camera = camera, .view = View::kDepth}));
        return must(renderer.read_floats()).values;
    };
    std::vector<float> before = depths_from(0.5);
    std::vector<int> changes;
    for (int step = 1; step <= 8; ++step) {
        const std::vector<float> after = depths_from(0.5 + 8 * step);
        int changed = 0;
        for (size_t i = 0; i < after.size(); ++i) {
            const size_t x = i % kWidth;
            if (x >= 235 && x < 310 && std::abs(after[i] - before[i + 2]) > 0.5) ++changed;
        }
        changes.push_back(changed);
        before = after;
    }
    EXPECT_LT(std::ranges::max(changes), 4 * std::ranges::min(changes)) << testing::PrintToString(changes);
}

TEST_F(Stream, AGameSuppliesItsOwnLand) {
    Land land{.window = Int3{256, 256, 256}};
    land.generator.make = [](const Box& box) -> Result<Model> {
        Model model{must(CellGrid::create(box))};
        for (int x = box.min.x; x < box.max.x && box.contains({x, 0, 0}); ++x)
            model.cells.set({x, 0, 0}, Cell::of(kMetal));
        return model;
    };
    Engine rail = endless(land);
    go_to(rail, {5000, 0, 0});
    EXPECT_EQ(census_of(rail, rail.world().bounds()).materials[kMetal], 256);
    const ScratchFolder folder;
    must(rail.save(folder / "rail.scree").wait());
    EXPECT_THAT(message_of(Engine::open(device_, folder / "rail.scree")), HasSubstr("own generator"));
    EXPECT_EQ(
        must(Engine::open(device_, folder / "rail.scree", {.generator = land.generator})).world().bounds(),
        rail.world().bounds());

    land.generator = Generator::of(must(
        DistanceFunction::compile(device_, "float scene(vec3 p, float t) { return abs(p.y - 1) - 1; }")));
    Engine slab = endless(land);
    go_to(slab, {0, 0, -130});
    EXPECT_EQ(census_of(slab, slab.world().bounds()).cells, 2 * 256 * 256);
}

TEST_F(Stream, LandThatFailedToLoadIsNoChangeAndThePlayerCanGoBack) {
    Device small = make_device(64'000'000);
    Land land = plain();
    // Far out, each brick needs a slot, and the budget has too few.
    land.generator.make = [](const Box& box) -> Result<Model> {
        Model model{must(CellGrid::create(box))};
        for_each_in(bricks_of(box), [&](Int3 brick) {
            if (brick.x > 100) model.cells.set(brick * 8, Cell::of(kWood));
        });
        return model;
    };
    Engine engine = must(Engine::create(small, {.land = land}));
    engine.follow({2000, 0, 0});
    EXPECT_THAT(message_of(engine.arrive()), HasSubstr("memory"));
    must(engine.add(Edit{.shape = Sphere{{2000, 0, 0}, 3}}).wait());
    const ScratchFolder folder;
    must(engine.save(folder / "a.scree").wait());
    go_to(engine, {});
    Engine part =
        must(Engine::open(device_, folder / "a.scree",
                          {.region = Box{{1984, -20, 0}, {2016, -4, 32}}, .generator = land.generator}));
    EXPECT_EQ(census_of(part, part.world().bounds()).materials[kStone], 32 * 16 * 32);
}

TEST_F(Stream, ASmallBudgetShortensTheViewAndSaysSo) {
    Device small = make_device(200'000'000);
    Engine engine = must(Engine::create(small, {.land = plain()}));
    EXPECT_THAT(engine.take_warnings(), testing::ElementsAre(HasSubstr("shortens the view")));
}

}  // namespace
}  // namespace scree::test
