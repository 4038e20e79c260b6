// Characters and their paths.
#include <gmock/gmock.h>

#include <random>

#include "engine/plain_paths.h"
#include "engine/site.h"

namespace scree::test {
namespace {

class Walkers : public Site {
protected:
    static constexpr Vec3 kWest{8, kGround, 8};
    static constexpr Vec3 kEast{86, kGround, 8};

    Walkers() { start({96, 48, 48}); }
    void start(Int3 size) {
        engine_ = must(Engine::create(device_, {.world = {{{}, size}, 3}, .collapse = false}));
        engine_.add(place(Box{{}, {size.x, kGround, size.z}}, kSoil));
    }
    void wall(const Box& box, MaterialId material = kStone) { engine_.add(place(box, material)); }
    CharacterId send(Vec3 from, Vec3 to, const CharacterDesc& desc = {}) {
        return must(engine_.physics().add_character({from, {.goal = to}, desc}));
    }
    Character get(CharacterId id) { return must(engine_.physics().character(id)); }
    /// Whether a new character gets from the west to the east.
    bool crosses(const CharacterDesc& desc = {}, Vec3 to = kEast) {
        const CharacterId id = send(kWest, to, desc);
        settle();
        const Character end = get(id);
        must(engine_.physics().remove_character(id));
        EXPECT_EQ(end.status, length(end.position - to) < 1 ? PathStatus::kArrived : PathStatus::kNoWay);
        return end.status == PathStatus::kArrived;
    }
};

TEST_F(Walkers, PathsAgreeWithAPlainSearchOnRandomWorlds) {
    std::array<int, 2> seen{};
    for (uint32_t seed = 0; seed < 8; ++seed) {
        std::mt19937 rng(seed);
        const auto below = [&](size_t end) { return static_cast<int>(rng() % end); };
        const Int3 size{70, 20, 30};
        start(size);
        for (int i = 0; i < 60; ++i)
            wall(box_at({below(70), below(3) == 0 ? below(14) : 0, below(30)},
                        {1 + below(12), 1 + below(12), 1 + below(12)}),
                 std::array{kStone, kWood, kStone, kAir}[i % 4]);
        const CharacterDesc desc{3.0 + below(5), 0.5 * (1 + below(4)), 32,          1,
                                 1.0 * below(5), 2.0 + below(5),       {{kWood, 4}}};
        PlainPaths plain(size, done(engine_.world().read({{}, size})), desc);
        const Int3 from = plain.places[below(plain.places.size())];
        const auto costs = plain.costs_from(from);
        for (int i = 0; i < 25; ++i) {
            const Int3 to = plain.places[below(plain.places.size())];
            const std::optional<Path> path = done(engine_.find_path(plain.feet(from), plain.feet(to), desc));
            const auto cost = costs.find({to.x, to.y, to.z});
            ASSERT_EQ(path.has_value(), cost != costs.end()) << seed << ' ' << i;
            ++seen[path ? 1 : 0];
            if (!path) continue;
            EXPECT_NEAR(path->cost, cost->second, 0.02 * cost->second) << seed;
            EXPECT_EQ(path->points.front().position, plain.feet(from));
            EXPECT_EQ(path->points.back().position, plain.feet(to));
        }
    }
    EXPECT_GT(std::min(seen[0], seen[1]), 30);
}

TEST_F(Walkers, OnlyOneThatFitsGoesThroughADoor) {
    wall({{40, 0, 0}, {44, 48, 48}});
    dig({{40, kGround, 30}, {44, kGround + 14, 34}});
    EXPECT_TRUE(crosses());
    EXPECT_FALSE(crosses({.radius = 2.5}));
    EXPECT_FALSE(crosses({.height = 15}));
    EXPECT_TRUE(crosses({.height = 4, .radius = 0.5, .speed = 60}));
}

TEST_F(Walkers, TheyKeepToTheirStepJumpAndDrop) {
    wall({{40, 0, 0}, {50, kGround + 7, 48}});
    EXPECT_TRUE(crosses());
    EXPECT_FALSE(crosses({.jump = 6}));
    EXPECT_TRUE(crosses({.step = 7, .jump = 0}));
    EXPECT_FALSE(crosses({.drop = 6}));
}

TEST_F(Walkers, TheyCrossSmoothTerrainAndRubble) {
    must(engine_.smooth().build(Sphere{{30, -20, 12}, 28}, kSoil));
    // A plank is the only way over the trench.
    wall({{56, 0, 0}, {72, kGround, 48}}, kAir);
    const CharacterDesc careful{.step = 1.9, .jump = 0, .drop = 1};
    wall({{52, 0, 0}, {56, 48, 20}});
    EXPECT_FALSE(done(engine_.find_path(kWest, kEast, careful)));
    must(engine_.physics().add_body(
        {.model = block_of({24, 1, 8}, kMetal), .position = {64, kGround + 0.6, 34}}));
    settle();
    EXPECT_TRUE(crosses(careful));
    EXPECT_TRUE(crosses({}, {30, 8, 12}));
}

TEST_F(Walkers, TheyWeighWaterAndShunLava) {
    wall({{40, 1, 0}, {56, kGround, 36}}, kWater);
    const auto farthest = [&](const CharacterDesc& desc) {
        return std::ranges::max(done(engine_.find_path(kWest, kEast, desc)).value().points, {},
                                [](const PathPoint& one) { return one.position.z; })
            .position.z;
    };
    EXPECT_LT(farthest({.costs = {{kWater, 1.2}}}), 10);
    EXPECT_GT(farthest({.costs = {{kWater, 10}}}), 34);
    wall({{40, 1, 0}, {56, kGround, 48}}, kLava);
    EXPECT_FALSE(done(engine_.find_path(kWest, kEast)));
}

TEST_F(Walkers, OneSwimsAMoatAndClimbsOut) {
    start({96, 48, 16});
    wall({{}, {96, 18, 16}});
    wall({{30, 1, 0}, {60, 18, 16}}, kAir);
    wall({{30, 1, 0}, {60, 16, 16}}, kWater);
    const CharacterId id = send({8, 18, 8}, {86, 18, 8});
    must(engine_.run(360));
    EXPECT_EQ(get(id).status, PathStatus::kArrived);
    EXPECT_NEAR(get(id).position.x, 86, 0.1);
}

TEST_F(Walkers, OneWaitsForAWayAndFindsANewOneWhenItsOwnCloses) {
    wall({{60, 0, 0}, {64, 48, 48}});
    const CharacterId id = send(kWest, kEast);
    settle();
    EXPECT_EQ(get(id).status, PathStatus::kNoWay);
    EXPECT_EQ(get(id).position, kWest);
    dig({{60, kGround, 4}, {64, 20, 12}});
    must(engine_.run(70));
    EXPECT_THAT(get(id).position.x, testing::AllOf(testing::Gt(20), testing::Lt(50)));
    wall({{60, 0, 0}, {64, 48, 48}});
    dig({{60, kGround, 36}, {64, 20, 44}});
    settle();
    EXPECT_LT(length(get(id).position - kEast), 0.1);
}

TEST_F(Walkers, ACrowdFilesThroughADoorAndKeepsApart) {
    wall({{44, 0, 0}, {48, 48, 48}});
    dig({{44, kGround, 21}, {48, 20, 27}});
    engine_.physics().player() = Player{.position = {76, kGround, 24}};
    for (int i = 0; i < 24; ++i) {
        const int row = i / 6;
        must(engine_.physics().add_character(
            {{6.0 + 6 * row, kGround, 6.0 + 6 * (i % 6)}, {.chase = kPlayerId}}));
    }
    must(engine_.run(600));
    const std::vector<Character> all = engine_.physics().characters();
    for (const Character& one : all) {
        EXPECT_EQ(one.status, PathStatus::kArrived);
        EXPECT_GT(one.position.x, 48);
        for (const Character& other : all)
            EXPECT_TRUE(&one == &other || length(one.position - other.position) > 3.5);
    }
}

TEST_F(Walkers, AFileKeepsItsPace) {
    for (int i = 0; i < 6; ++i) send({4 + 4.5 * i, kGround, 8}, kEast);
    must(engine_.run(70));
    EXPECT_GT(engine_.physics().characters().front().position.x, 4 + 0.9 * kWalkSpeed);
}

TEST_F(Walkers, OneClimbsASlantedSlopeThatThePlayerWouldSlideDown) {
    // It rises by 1.1 cells for each on either axis, which is 57 degrees.
    for_each_in({{}, {48, 1, 48}}, [&](Int3 at) {
        const int height = std::clamp((at.x + at.z - 30) * 11 / 10, 0, 26);
        if (height > 0) wall(box_at({at.x, kGround, at.z}, {1, height, 1}));
    });
    const Vec3 top{40, kGround + 26, 40};
    const CharacterId id = send({6, kGround, 6}, top);
    must(engine_.run(200));
    EXPECT_LT(length(get(id).position - top), 1);
}

TEST_F(Walkers, TwoPassInACorridor) {
    wall({{20, 0, 13}, {76, 48, 48}});
    wall({{20, 0, 0}, {76, 48, 4}});
    const CharacterId east = send(kWest, kEast);
    const CharacterId west = send(kEast, kWest);
    for (int i = 0; i < 130; ++i) {
        must(engine_.run(2));
        EXPECT_GT(length(get(east).position - get(west).position), 3);
    }
    EXPECT_LT(length(get(east).position - kEast) + length(get(west).position - kWest), 1);
}

TEST_F(Walkers, ASearchUnderWaySurvivesASaveAndARollBack) {
    const ScratchFolder folder;
    wall({{40, 0, 0}, {44, 48, 36}});
    const auto figure =
        std::make_shared<const Figure>(Figure{{{"leg", {{0, block_of({4, 9, 3}, kWood), {2, 9, 1}}}}}});
    const CharacterId first = send(kWest, kEast, {.figure = figure});
    must(engine_.physics().add_character({{8, kGround, 30}, {.chase = first}}));
    must(engine_.run(3));
    done(engine_.save(folder / "a.scree"));
    const SharedCheckpoint checkpoint = done(engine_.capture());
    must(engine_.run(90));
    const uint64_t hash = done(engine_.state_hash());
    EXPECT_GT(get(first).position.x, 25);

    Engine opened = must(Engine::open(device_, folder / "a.scree"));
    EXPECT_EQ(opened.physics().models().front().model->cells.box().size(), (Int3{4, 9, 3}));
    for (int i = 0; i < 30; ++i) opened.step(3);
    EXPECT_EQ(done(opened.state_hash()), hash);
    EXPECT_THAT(opened.roll_back(checkpoint).error().message, testing::HasSubstr("not one of this engine's"));

    dig({{40, kGround, 0}, {44, 20, 20}});
    must(engine_.roll_back(checkpoint));
    EXPECT_EQ(get(first).position, kWest);
    must(engine_.run(90));
    EXPECT_EQ(done(engine_.state_hash()), hash);
}

TEST_F(Walkers, CommandsRightAfterARollBackMeetTheWorldThatItBringsBack) {
    must(engine_.apply(command::AddCharacter{{.position = kWest, .id = 7}}));
    must(engine_.run(1));
    const SharedCheckpoint checkpoint = done(engine_.capture());
    const Command joins = command::AddCharacter{{.position = {28, kGround, 8}, .id = 9}};
    const auto play = [&] {
        must(engine_.apply(joins));
        must(engine_.apply(command::SetCharacter{7, {Order{.chase = 9}}}));
        engine_.step(6);
        return done(engine_.state_hash());
    };
    const uint64_t hash = play();

    must(engine_.apply(command::RemoveCharacter{7}));
    engine_.set_collapse(!engine_.collapses());
    must(engine_.set_events({.touches = true}));
    engine_.step(6);
    must(engine_.roll_back(checkpoint));
    EXPECT_THAT(engine_.take_events(), testing::IsEmpty());
    EXPECT_EQ(play(), hash);
}

TEST_F(Walkers, RaysHitThem) {
    const CharacterId id = must(engine_.physics().add_character({{30, kGround, 8}}));
    engine_.physics().player() = Player{.position = {60, kGround, 8}};
    const std::array<Ray, 3> rays{
        {{{0, 8, 8}, {1, 0, 0}}, {{30, 40, 8}, {0, -2, 0}}, {{33, 40, 8}, {0, -1, 0}}}};
    const std::vector<std::optional<Hit>> hits = done(engine_.world().cast(rays));
    EXPECT_EQ(hits[0].value().character, id);
    EXPECT_NEAR(hits[0].value().distance, 28, 1e-6);
    EXPECT_EQ(hits[1].value().normal, (Int3{0, 1, 0}));
    EXPECT_NEAR(hits[1].value().distance, 24, 1e-6);
    EXPECT_EQ(hits[2].value().material, kSoil);
    EXPECT_EQ(engine_.physics().cast({{30, 8, 8}, {1, 0, 0}}).value().id, kPlayerId);
}

TEST_F(Walkers, AFigurePlaysItsFramesAsItWalks) {
    const auto first = block_of({4, 8, 4}, kWood);
    const auto second = block_of({4, 8, 4}, kStone);
    send(kWest, kEast,
         {.height = 16,
          .figure = std::make_shared<const Figure>(Figure{{{"", {{0, first}, {1, second}}}}, 2})});
    std::set<const Model*> shown;
    for (int i = 0; i < 12; ++i) {
        must(engine_.run(6));
        shown.insert(engine_.physics().models().front().model.get());
    }
    EXPECT_EQ(shown, (std::set{first.get(), second.get()}));
    EXPECT_EQ(engine_.physics().models().front().scale, 2);
}

TEST_F(Walkers, WhatIsOutOfRangeIsRefused) {
    Physics& physics = engine_.physics();
    EXPECT_THAT(physics.add_character({.desc = {.radius = 40}}).error().message,
                testing::HasSubstr("radius must be from 0.5 to 16"));
    EXPECT_FALSE(physics.add_character({.order = {.goal = Vec3{NAN, 0, 0}}}));
    EXPECT_FALSE(physics.add_character({.desc = {.costs = {{200, 2}}}}));
    EXPECT_FALSE(physics.set_character(7, {}));
    EXPECT_FALSE(done(engine_.find_path(kWest, {1e9, 0, 0})));
    EXPECT_TRUE(physics.characters().empty());
}

}  // namespace
}  // namespace scree::test
