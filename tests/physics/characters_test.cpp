// The player and animals among bodies, powder and liquid.
#include <gmock/gmock.h>

#include "physics/testbed.h"

namespace scree::test {
namespace {

class Characters : public testing::Test, protected Testbed {
protected:
    void steer(const Steering& steering) { world().apply(physics::Steer{steering}); }
};

TEST_F(Characters, ThePlayerClimbsOntoABodyAndPushesATallOne) {
    add({.model = cuboid({10, 3, 10}), .position = {12, 1.5, 0}});
    add({.model = cuboid({6, 6, 6}, kWood), .position = {40, 3, 0}});
    spawn({});
    steer({.forward = 1});
    run(24);
    EXPECT_NEAR(player().position.y, 3, 0.1);
    run(120);
    EXPECT_NEAR(body(0).position.x, 12, 0.2);
    EXPECT_GT(body(1).position.x, 45);
}

TEST_F(Characters, ThePlayerRidesAPlatformAndLandsOnItAfterAJump) {
    const BodyId lift = add({.model = cuboid({16, 2, 16}), .position = {0, 20, 0}, .kinematic = true});
    spawn({4, 22, 0});
    run(30);
    for (const Vec3 velocity : {Vec3{40, 30, 0}, {0, -20, 50}, {60, 0, 0}}) {
        world().apply(physics::SetBody{lift, {.velocity = velocity}});
        run(60);
        EXPECT_LT(length(player().position - body(0).position - Vec3{4, 1, 0}), 0.1);
    }
    steer({.jump = true});
    run(2);
    steer({});
    run(90);
    EXPECT_LT(length(player().position - body(0).position - Vec3{4, 1, 0}), 2);
}

TEST_F(Characters, NoBodyPassesThroughThePlayerOrAnAnimal) {
    for (int trial = 0; trial < 48; ++trial) {
        const double speed = 120.0 * (1 + trial % 4);
        const Int3 size = std::array<Int3, 3>{{{2, 2, 2}, {1, 12, 12}, {10, 10, 10}}}[trial / 4 % 3];
        const bool has_wall = trial / 12 % 2 == 1;
        const bool is_animal = trial >= 24;
        Testbed bed;
        if (has_wall) bed.paint({{5, 0, -50}, {6, 60, 50}}, Phase::kSolid);
        if (is_animal) bed.world().apply(physics::SetAnimal{std::nullopt, Animal{.id = 1}});
        if (!is_animal) bed.spawn({});
        bed.add({.model = cuboid(size),
                 .position = {-20 - trial * 0.1, std::max(size.y / 2.0 + 1, 4.0), 0},
                 .velocity = {speed, 0, 0}});
        Vec3 at;
        for (int tick = 0; tick < 16; ++tick) {
            bed.run(1);
            at = is_animal ? bed.state().animals[0].position : bed.player().position;
            if (std::abs(bed.body(0).position.z - at.z) > 3) break;  // It has glanced off.
            ASSERT_LT(bed.body(0).position.x, at.x) << trial << " in tick " << tick;
        }
        EXPECT_TRUE(has_wall ? at.x < 5 : at.x > 0.1) << trial << ": " << at.x;
    }
}

TEST_F(Characters, ASlabRestsOnThePlayersHeadUntilItWalksOff) {
    spawn({});
    add({.model = cuboid({6, 2, 6}), .position = {0, 30, 0}});
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(body(0).position.y, 15, 0.5);
    steer({.forward = 1});
    run(200);
    EXPECT_LT(body(0).position.y, 5);
}

TEST_F(Characters, PowderThatRisesAroundThemLiftsNobody) {
    spawn({0.3, 0, 0.6});
    world().apply(physics::SetAnimal{std::nullopt, Animal{.position = {200, 0, 0}, .id = 1}});
    paint({{190, 0, -10}, {210, 20, 10}}, Phase::kPowder);
    for (int y = 1; y < 20; ++y) {
        paint({{-20, 0, -20}, {20, y, 20}}, Phase::kPowder);
        run(6);
    }
    EXPECT_EQ(player().position, (Vec3{0.3, 0, 0.6}));
    EXPECT_EQ(state().animals[0].position.y, 0);
}

TEST_F(Characters, ThePlayerWalksUpADuneAndIsStoppedByACliffOfPowder) {
    for (int step = 0; step < 8; ++step)
        paint({{10 + 2 * step, step, -20}, {80, step + 1, 20}}, Phase::kPowder);
    paint({{50, 0, -20}, {80, 30, 20}}, Phase::kPowder);
    spawn({});
    steer({.forward = 1});
    run(150);
    EXPECT_LT(length(player().position - Vec3{48, 8, 0}), 0.1);
}

TEST_F(Characters, ThePlayerSwimsInAFloodThatLeavesItsOwnCellsDry) {
    spawn({});
    paint({{-20, 0, -20}, {20, 30, 20}}, Phase::kLiquid);
    paint({{-2, 0, -2}, {2, 14, 2}}, Phase::kGas);
    run(400);
    EXPECT_GT(player().eye().y, 30);
}

TEST_F(Characters, ABlastThrowsThem) {
    spawn({10, 0, 0});
    world().apply(physics::SetAnimal{std::nullopt, Animal{.position = {-10, 0, 0}, .id = 1}});
    run(2);
    world().blast({}, 16);
    run(20);
    EXPECT_GT(std::min(player().position.y, state().animals[0].position.y), 3);
    run(100);
    EXPECT_GT(player().position.x, 25);
    EXPECT_LT(state().animals[0].position.x, -25);
    EXPECT_EQ(state().animals[0].footing, Footing::kGround);
}

TEST(PortableMath, AgreesWithTheLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const double x = i * 0.0123;
        ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-14);
        ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-14);
        ASSERT_NEAR(portable::atan2(std::sin(x), 2 * std::cos(x)), std::atan2(std::sin(x), 2 * std::cos(x)),
                    1e-14);
        ASSERT_NEAR(portable::exp(i / 2000.0), std::exp(i / 2000.0), 1e-14);
    }
}

}  // namespace
}  // namespace scree::test
