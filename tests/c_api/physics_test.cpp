#include <algorithm>
#include <numbers>
#include <span>

#include "c_api/c_world.h"

namespace scree::test {
namespace {

class CPhysics : public CWorldTest {
protected:
    [[nodiscard]] ScreeBodyState body_state(ScreeBodyId body) const {
        ScreeBodyState state{};
        ok(scree_body_get_state(world_, body, &state));
        return state;
    }

    [[nodiscard]] ScreeCharacterState character_state(ScreeCharacterId character) const {
        ScreeCharacterState state{};
        ok(scree_character_get_state(world_, character, &state));
        return state;
    }

    [[nodiscard]] ScreeEvents take_events() const {
        ScreeEvents events{};
        ok(scree_world_take_events(world_, &events));
        return events;
    }
};

TEST_F(CPhysics, ABodyFallsReportsItsLandingAndIsExported) {
    ScreeEventDesc wanted = scree_default_event_desc();
    wanted.contacts = true;
    ok(scree_world_enable_events(world_, &wanted));
    const ScreeBodyId body = add_body({16, 6, 16});
    run(40);
    EXPECT_NEAR(body_state(body).position.y, 2, 0.2);

    const ScreeEvents events = take_events();
    ASSERT_GE(events.contact_count, 1);
    EXPECT_EQ(events.contacts[0].body, body);
    EXPECT_NEAR(events.contacts[0].normal.y, 1, 0.01);
    // A fall of 4 cells at 78.48 cells/s² takes 19 ticks, and ends at 25 cells a second.
    EXPECT_NEAR(static_cast<double>(events.contacts[0].tick), 19, 2);
    EXPECT_NEAR(events.contacts[0].speed, 25, 2);
    EXPECT_EQ(take_events().contact_count, 0);

    ScreeTicketId ticket = 0;
    ScreeCells cells{};
    ok(scree_world_export_cells(world_, &ticket));
    ok(scree_ticket_get_cells(ticket, &cells));
    EXPECT_EQ(std::count(cells.materials, cells.materials + cells.count, kMetal), 64);
    EXPECT_EQ(count().total, 0);
}

TEST_F(CPhysics, ABodyTakesPosesVelocitiesImpulsesAndForces) {
    const ScreeBodyId body = add_body({16, 6, 16});
    ok(scree_body_set_transform(world_, body, {10, 20, 12}, {0, 3, 0, 3}));
    ok(scree_body_set_velocity(world_, body, {1, 0, 0}, {0, 2, 0}));
    const double mass = body_state(body).mass;
    ok(scree_body_apply_impulse(world_, body, {0, 0, 5 * mass}, nullptr));
    const ScreeBodyState state = body_state(body);
    EXPECT_NEAR(state.position.z, 12, 1e-9);
    EXPECT_NEAR(state.rotation.y, std::numbers::sqrt2 / 2, 1e-9);
    EXPECT_NEAR(state.linear_velocity.x, 1, 1e-9);
    EXPECT_NEAR(state.linear_velocity.z, 5, 1e-9);
    EXPECT_NEAR(state.angular_velocity.y, 2, 1e-9);

    ok(scree_body_apply_force(world_, body, {0, 78.48 * mass, 0}, nullptr));
    run(1);
    EXPECT_NEAR(body_state(body).linear_velocity.y, 0, 0.01);
}

TEST_F(CPhysics, DestroyedBodiesAndCharactersLeaveTheListsAndTheirIdsGoStale) {
    const ScreeBodyId first = add_body({8, 8, 8});
    const ScreeCharacterId walker = add_character({24, 0, 24});
    ok(scree_body_destroy(world_, first));
    ok(scree_character_destroy(world_, walker));
    const ScreeBodyId second = add_body({8, 8, 8});
    const ScreeCharacterId other = add_character({24, 0, 24});

    const uint64_t* ids = nullptr;
    size_t count = 0;
    ok(scree_world_get_bodies(world_, &ids, &count));
    EXPECT_THAT(std::vector(ids, ids + count), testing::ElementsAre(second));
    ok(scree_world_get_characters(world_, &ids, &count));
    EXPECT_THAT(std::vector(ids, ids + count), testing::ElementsAre(other));
    EXPECT_THAT(scree_body_destroy(world_, first), is_stale("body"));
    EXPECT_THAT(scree_character_walk_to(world_, walker, {}), is_stale("character"));
    EXPECT_THAT(scree_character_chase(world_, other, walker), is_stale("character"));
    EXPECT_THAT(scree_character_chase(world_, other, SCREE_PLAYER_ID), is_stale("player"));
}

TEST_F(CPhysics, CharactersWalkChaseAndSteer) {
    fill({{0, 0, 0}, {32, 2, 32}}, kStone);
    const ScreeCharacterId walker = add_character({4, 2, 4});
    const ScreeCharacterId chaser = add_character({16, 2, 16});
    const ScreeCharacterId steered = add_character({16, 2, 28});
    ok(scree_character_set_position(world_, steered, {4, 2, 28}));
    ok(scree_character_walk_to(world_, walker, {26, 2, 4}));
    ok(scree_character_chase(world_, chaser, walker));
    ok(scree_character_steer(world_, steered, {.yaw = std::numbers::pi / 2, .forward = 0.25}));
    run(90);

    EXPECT_EQ(character_state(walker).path_status, SCREE_PATH_ARRIVED);
    EXPECT_NEAR(character_state(walker).position.x, 26, 2);
    EXPECT_TRUE(character_state(walker).on_ground);
    EXPECT_LT(character_state(chaser).position.z, 12);
    EXPECT_NEAR(character_state(steered).position.x, 4 + 8 * 1.5, 1);
    EXPECT_NEAR(character_state(steered).position.z, 28, 0.1);
}

TEST_F(CPhysics, ReportsReactionsSensorsPiecesAndSplashes) {
    fill({{0, 0, 0}, {32, 6, 32}}, kWater);
    fill({{2, 0, 2}, {3, 1, 3}}, kLava);
    const ScreeBox sensor{{0, 0, 0}, {8, 4, 8}};
    ScreeEventDesc wanted = scree_default_event_desc();
    wanted.reactions = wanted.pieces = wanted.splashes = true;
    wanted.sensors = &sensor;
    wanted.sensor_count = 1;
    ok(scree_world_enable_events(world_, &wanted));
    fill({{16, 0, 16}, {22, 16, 22}}, kMetal);
    fill({{16, 0, 16}, {22, 10, 22}}, kAir);
    run(45);

    const ScreeEvents events = take_events();
    const std::span reactions(events.reactions, events.reaction_count);
    const auto cooled = std::ranges::find(reactions, kLava, &ScreeReactionEvent::before);
    ASSERT_NE(cooled, reactions.end());
    EXPECT_EQ(cooled->after, kStone);
    EXPECT_EQ(cooled->count, 1);
    ASSERT_GE(events.touch_count, 1);
    EXPECT_TRUE(scree_material_set_contains(events.touches[0].materials, kWater));
    EXPECT_FALSE(scree_material_set_contains(events.touches[0].materials, kMetal));
    ASSERT_EQ(events.piece_count, 1);
    EXPECT_NEAR(events.pieces[0].position.x, 19, 0.5);
    ASSERT_GE(events.splash_count, 1);
    EXPECT_EQ(events.splashes[0].body, events.pieces[0].body);
}

}  // namespace
}  // namespace scree::test
