// One tick: the same commands give the same state, however time is advanced, saved or undone.
#include <gmock/gmock.h>
#include <scree/engine.h>

#include <set>

#include "core/access.h"
#include "core/for_each.h"
#include "gpu/context.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

std::shared_ptr<const Model> crate() {
    CellGrid cells = must(CellGrid::create({{}, {6, 4, 5}}));
    for_each_in(cells.box(), [&](Int3 at) { cells.set(at, Cell::of(kWood)); });
    return std::make_shared<const Model>(std::move(cells));
}

uint64_t state_of(Engine& engine) { return done(engine.state_hash()); }

/// The parameter says whether the world is endless.
class OneTick : public testing::TestWithParam<bool> {
protected:
    Engine make_empty() {
        const Edit ground{.shape = Box{{-500, 0, -500}, {500, 8, 500}}, .material = kGrass};
        EngineDesc desc{.world = {{{0, 0, 0}, {96, 64, 64}}, 5}};
        if (GetParam()) desc.land = Land{.additions = {ground}, .window = Int3{256, 256, 256}};
        Engine engine = must(Engine::create(device_, desc));
        if (!GetParam()) engine.add(ground);
        return engine;
    }

    /// Sand, an emitter, bodies, animals and a walking player, who makes an endless world's window move.
    Engine make_busy() {
        Engine engine = make_empty();
        if (!GetParam()) must(engine.smooth().build(Sphere{{60, 8, 44}, 9}, kSoil));
        engine.add(place(Sphere{{48, 16, 20}, 4}, kSand));
        must(engine.add_emitter(Emitter::spring(Sphere{{70, 14, 20}, 1.5}, kWater, 5)));
        engine.physics().player() = Player{.position = {36, 8, 20}, .route = {{90, 20}}};
        for (const double y : {14.0, 22.0})
            must(engine.physics().add_body(
                {.model = crate(), .position = {60, y + 8, 42}, .spin = {1, 2, 3}}));
        engine.physics().animals().push_back({.position = {20, 8, 40}, .seed = 3});
        engine.physics().wildlife() = 2;
        return engine;
    }

    static void give_commands(Engine& engine) {
        engine.add(erase(Sphere{{50, 8, 20}, 3}));
        engine.physics().player()->yaw = 1.3;
        engine.physics().steer(Steering{.forward = 1});
        if (!GetParam()) must(engine.smooth().dig(Sphere{{60, 16, 44}, 4}));
        must(engine.physics().add_body({.model = crate(), .position = {30, 14, 44}, .velocity = {20, 0, 0}}));
        must(engine.add_emitter(Emitter::spring(Sphere{{20, 14, 20}, 1.5}, kSand, 4)));
    }

    Device device_ = make_device();
};

INSTANTIATE_TEST_SUITE_P(BoundedAndEndless, OneTick, testing::Bool());

TEST_P(OneTick, EveryWayToAdvanceGivesOneState) {
    const std::array<std::function<void(Engine&)>, 4> twelve_ticks{
        [](Engine& engine) { must(engine.run(12)); },
        [](Engine& engine) {
            for (int i = 0; i < 12; ++i) {
                must(engine.step().wait());
                engine.poll();
            }
        },
        [](Engine& engine) {
            for (int i = 0; i < 4; ++i) engine.step(3);
        },
        [](Engine& engine) { engine.simulation().step_until_rest(12); },
    };
    std::vector<uint64_t> states;
    for (const auto& advance : twelve_ticks) {
        Engine engine = make_busy();
        advance(engine);
        give_commands(engine);
        advance(engine);
        advance(engine);
        states.push_back(state_of(engine));
        EXPECT_EQ(engine.world().tick(), 36);
        EXPECT_GT(engine.physics().player()->position.x, 45);
    }
    EXPECT_THAT(states, testing::Each(states[0]));
}

TEST_P(OneTick, ASaveResumesExactly) {
    const ScratchFolder folder;
    Engine engine = make_busy();
    for (const uint64_t ticks : {2, 9, 14}) {
        engine.step(ticks);
        if (ticks == 9) give_commands(engine);
        must(engine.save(folder / "busy.scree").wait());
        Engine resumed = must(Engine::open(device_, folder / "busy.scree"));
        EXPECT_EQ(state_of(resumed), state_of(engine)) << ticks;
        resumed.step(8);
        engine.step(8);
        EXPECT_EQ(state_of(resumed), state_of(engine)) << ticks;
    }
}

TEST_P(OneTick, UndoTakesBackAThrowAndAllThatFollowed) {
    Engine engine = make_busy();
    engine.step(7);
    const Ticket<uint64_t> before = engine.state_hash();
    engine.checkpoint();
    const auto play = [&] {
        give_commands(engine);
        engine.step(24);
        return state_of(engine);
    };
    const uint64_t after = play();
    EXPECT_EQ(engine.physics().bodies().size(), 3);
    EXPECT_NE(after, done(before));
    must(engine.undo().wait());
    EXPECT_EQ(engine.physics().bodies().size(), 2);
    EXPECT_EQ(state_of(engine), done(before));
    must(engine.redo().wait());
    EXPECT_EQ(state_of(engine), after);
    must(engine.undo().wait());
    EXPECT_EQ(play(), after);
}

TEST_P(OneTick, AnEditorsUndoLeavesThePlayer) {
    Engine engine = make_busy();
    engine.checkpoint();
    must(engine.run(20));
    const Vec3 walked_to = engine.physics().player()->position;
    must(engine.undo({.keeps_player = true}).wait());
    EXPECT_EQ(engine.world().tick(), 0);
    EXPECT_EQ(engine.physics().player()->position, walked_to);
}

TEST_P(OneTick, TheStateHashSeesEachPart) {
    Engine engine = make_empty();
    std::set<uint64_t> seen{state_of(engine)};
    const auto expect_new = [&](const char* what) {
        EXPECT_TRUE(seen.insert(state_of(engine)).second) << what;
    };
    engine.add(place(box_at({5, 8, 5}), kStone));
    expect_new("a cell");
    engine.step();
    expect_new("the tick");
    must(engine.add_emitter(Emitter::spring(Sphere{{70, 14, 20}, 1.5}, kWater)));
    expect_new("an emitter");
    engine.physics().player() = Player{.position = {36, 8, 20}};
    expect_new("the player");
    engine.physics().steer(Steering{.jump = true});
    expect_new("steering");
    must(engine.physics().add_body({.model = crate(), .position = {30, 14, 44}}));
    expect_new("a body");
    engine.physics().animals().push_back({.position = {20, 8, 40}});
    expect_new("an animal");
    if (GetParam()) return;
    must(engine.smooth().build(Sphere{{60, 8, 44}, 4}, kSoil));
    expect_new("smooth terrain");
}

TEST_P(OneTick, AnimalsMoveUntilTheCellsRest) {
    const auto make = [&] {
        Engine engine = make_empty();
        engine.add(place(box_at({5, 40, 5}), kSand));
        for (uint64_t seed = 0; seed < 4; ++seed)
            engine.physics().animals().push_back({.position = {40, 8, 30}, .seed = seed});
        return engine;
    };
    Engine rested = make();
    const std::vector<Animal> before = rested.physics().animals();
    ASSERT_TRUE(must(rested.run_until_rest(500)));
    EXPECT_NE(rested.physics().animals(), before);
    Engine ticked = make();
    must(ticked.run(rested.world().tick()));
    EXPECT_EQ(state_of(ticked), state_of(rested));
}

TEST_P(OneTick, AGamesFramesNeverBlock) {
    const ScratchFolder folder;
    Engine engine = make_busy();
    engine.physics().player()->view = PlayerView::kThirdPerson;
    Renderer renderer = must(Renderer::create(device_, {32, 24}));
    std::vector<Ticket<>> tickets;
    uint64_t blocked = 0;
    const auto frame = [&](const std::function<void()>& input) {
        const uint64_t before = blocking_calls();
        engine.poll();
        input();
        tickets.push_back(engine.step());
        Shot shot = engine.shot();
        shot.preset = Preset::kLow;
        must(renderer.draw(engine.world(), shot));
        blocked += blocking_calls() - before;
        // As a display would, this keeps the host from running far ahead.
        must(device_.wait_idle());
    };
    // The first frames compile kernels, as under a loading screen.
    for (int i = 0; i < 8; ++i) frame([] {});
    context_of(device_)->wait_compiled();
    blocked = 0;

    const Box first_window = engine.world().bounds();
    const std::vector<std::function<void()>> inputs{
        [&] { tickets.push_back(engine.checkpoint()); },
        [&] { give_commands(engine); },
        [&] { engine.world().explode({.center = {70, 8, 50}, .radius = 5}); },
        [&] { static_cast<void>(engine.world().cast(std::vector<Ray>{{{5, 30, 5}, {0, -1, 0}}})); },
        [&] { static_cast<void>(engine.state_hash()); },
        [&] { tickets.push_back(engine.save(folder / "game.scree")); },
        [&] { tickets.push_back(engine.undo({.keeps_player = true})); },
    };
    for (const auto& input : inputs) {
        frame(input);
        frame([] {});
    }
    const size_t count = tickets.size();
    while (!std::ranges::all_of(std::span(tickets).first(count), &Ticket<>::ready)) frame([] {});
    EXPECT_EQ(blocked, 0);
    EXPECT_EQ(engine.world().bounds() != first_window, GetParam());
    for (const Ticket<>& ticket : tickets) must(ticket.wait());
}

TEST(Window, TheBudgetShortensTheViewButNeverTheWindow) {
    const auto run_on = [](uint64_t budget_bytes, Int3 window) -> Result<uint64_t> {
        Device device = make_device(budget_bytes);
        const Edit ground{.shape = Box{{-5000, 0, -5000}, {5000, 8, 5000}}};
        SCREE_ASSIGN(Engine engine,
                     Engine::create(device, {.land = Land{.additions = {ground}, .window = window}}));
        EXPECT_EQ(engine.world().bounds().size(), window);
        engine.add(place(Sphere{{200, 12, 0}, 3}, kWater));
        engine.step(8);
        return engine.state_hash().wait();
    };
    EXPECT_EQ(must(run_on(100'000'000, {512, 256, 256})), must(run_on(0, {512, 256, 256})));
    EXPECT_THAT(message_of(run_on(20'000'000, {2048, 512, 2048})), testing::HasSubstr("--set window="));
}

}  // namespace
}  // namespace scree::test
