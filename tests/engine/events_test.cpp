#include <gmock/gmock.h>

#include "engine/site.h"

namespace scree::test {
namespace {

class Events : public Site {
protected:
    template <class Event>
    std::vector<Event> after(uint64_t ticks, std::vector<Event> TickEvents::* list) {
        must(engine_.run(ticks));
        std::vector<Event> all;
        for (const TickEvents& events : engine_.take_events())
            all.insert(all.end(), (events.*list).begin(), (events.*list).end());
        return all;
    }
    BodyId drop(Vec3 from) {
        return must(engine_.physics().add_body({.model = block_of({4, 4, 4}, kMetal), .position = from}));
    }
};

TEST_F(Events, ReactionsAddUpToWhatChanged) {
    build(box_at({10, kGround, 10}, {8, 1, 8}), kLava);
    build(box_at({10, kGround + 1, 10}, {8, 2, 8}), kWater);
    must(engine_.set_events({.reactions = true}));
    uint64_t hardened = 0;
    for (const ReactionEvent& event : after(30, &TickEvents::reactions)) {
        if (event.from != kLava || event.to != kStone) continue;
        hardened += event.count;
        EXPECT_LT(length(event.center - Vec3{14, kGround, 14}), 9);
    }
    EXPECT_GT(hardened, 30);
    EXPECT_EQ(hardened, count().materials[kStone]);
}

TEST_F(Events, AContactHasTheImpulseOfTheFall) {
    const BodyId id = drop({20, kGround + 22, 16});
    must(engine_.set_events({.contacts = true}));
    const std::vector<ContactEvent> contacts = after(120, &TickEvents::contacts);
    ASSERT_EQ(contacts.size(), 1);
    const double speed = std::sqrt(2 * 78.48 * 20);
    EXPECT_EQ(contacts[0].body, id);
    EXPECT_NEAR(contacts[0].speed, speed, 3);
    EXPECT_NEAR(contacts[0].impulse / must(engine_.physics().mass(id)), speed, 8);
    EXPECT_NEAR(contacts[0].point.y, kGround, 1);
}

TEST_F(Events, ABodyThatStrikesACharacterIsReported) {
    const CharacterId id = must(engine_.physics().add_character({{30, kGround, 16}}));
    must(engine_.physics().set_body(drop({12, 12, 16}), {.velocity = Vec3{90, 0, 0}}));
    must(engine_.set_events({.contacts = true}));
    EXPECT_THAT(after(30, &TickEvents::contacts),
                testing::Contains(testing::Field(&ContactEvent::character, id)));
}

TEST_F(Events, ABodyThatFallsOnAStandingCharacterIsReported) {
    const CharacterId id = must(engine_.physics().add_character({{30, kGround, 16}}));
    must(engine_.physics().set_body(drop({30, kGround + 22, 16}), {.velocity = Vec3{0, -40, 0}}));
    must(engine_.set_events({.contacts = true}));
    const std::vector<ContactEvent> contacts = after(20, &TickEvents::contacts);
    const auto blow = std::ranges::find(contacts, id, &ContactEvent::character);
    ASSERT_NE(blow, contacts.end());
    EXPECT_NEAR(blow->speed, 50, 10);
    EXPECT_LT(blow->normal.y, -0.9);
}

TEST_F(Events, APieceIsReportedOnce) {
    build({{10, kGround, 10}, {14, 30, 14}}, kMetal);
    must(engine_.set_events({.pieces = true}));
    dig({{10, kGround, 10}, {14, 10, 14}});
    const std::vector<PieceEvent> pieces = after(60, &TickEvents::pieces);
    ASSERT_EQ(pieces.size(), 1);
    EXPECT_EQ(pieces[0].body, bodies().front().id);
    EXPECT_NEAR(pieces[0].mass, 4 * 20 * 4 * 7800 / 512.0, 1);
}

TEST_F(Events, BodiesAndCharactersSplash) {
    build({{0, kGround, 0}, {48, 10, 32}}, kWater);
    const BodyId body = drop({12, 24, 16});
    const CharacterId character = must(engine_.physics().add_character({{36, 24, 16}}));
    must(engine_.set_events({.splashes = true}));
    const std::vector<SplashEvent> splashes = after(45, &TickEvents::splashes);
    ASSERT_EQ(splashes.size(), 2);
    EXPECT_EQ(splashes[0].body, body);
    EXPECT_EQ(splashes[1].character, character);
    EXPECT_NEAR(splashes[1].speed, std::sqrt(2 * 78.48 * 14), 3);
}

TEST_F(Events, TouchesNameMaterialsEvenInAWorldAtRest) {
    build({{40, kGround, 4}, {42, 6, 6}}, kGlass);
    settle();
    must(engine_.set_events(
        {.touches = true, .sensors = {{{0, 30, 0}, {8, 40, 8}}, {{38, 3, 0}, {44, 9, 9}}}}));
    std::vector<TouchEvent> touches = after(3, &TickEvents::touches);
    ASSERT_EQ(touches.size(), 3);
    EXPECT_EQ(touches[0].sensor, 1);
    EXPECT_EQ(touches[0].materials, MaterialSet{kGlass});
    engine_.physics().player() = Player{.position = {10, kGround, 20}};
    touches = after(1, &TickEvents::touches);
    EXPECT_EQ(touches.front().character, kPlayerId);
    EXPECT_EQ(touches.front().materials, MaterialSet{kSoil});
    EXPECT_FALSE(engine_.set_events({.sensors = {{{}, {500, 1, 1}}}}));
}

TEST_F(Events, NoneComeUnlessTheyAreAskedFor) {
    build(box_at({10, kGround, 10}, {8, 1, 8}), kBurningWood);
    drop({30, 20, 16});
    must(engine_.run(60));
    EXPECT_TRUE(engine_.take_events().empty());
}

TEST_F(Events, ChangedRegionsAreThoseSinceTheTick) {
    engine_ = must(Engine::create(device_, {.world = {{{}, {192, 32, 32}}}}));
    EXPECT_EQ(done(engine_.changed_regions(0)).size(), 3);
    must(engine_.run(5));
    build(box_at({80, 0, 10}, {4, 4, 4}), kStone);
    must(engine_.run(20));
    build(box_at({160, 0, 10}, {4, 4, 4}), kStone);
    const Box last{{128, 0, 0}, {192, 32, 32}};
    EXPECT_THAT(done(engine_.changed_regions(5)), testing::ElementsAre(Box{{64, 0, 0}, {128, 32, 32}}, last));
    EXPECT_THAT(done(engine_.changed_regions(25)), testing::ElementsAre(last));
}

}  // namespace
}  // namespace scree::test
