#include <gmock/gmock.h>

#include "physics/testbed.h"

namespace scree::test {
namespace {

class Joints : public testing::Test, protected Testbed {
protected:
    /// Links of 8 cells along x, from an anchor in the world at (0, 100, 0).
    void add_chain(JointKind kind, int links) {
        BodyId last = 0;
        for (int i = 0; i < links; ++i) {
            const BodyId link = add({.model = cuboid({8, 2, 2}), .position = {4.0 + 8 * i, 100, 0}});
            join({.kind = kind, .a = link, .b = last, .at = {8.0 * i, 100, 0}, .axis = {0, 0, 1}});
            last = link;
        }
    }
    [[nodiscard]] const JointState& joint(size_t index = 0) const { return state().joints.at(index); }
};

TEST_F(Joints, ASwingingChainStaysClosed) {
    add_chain(JointKind::kHinge, 10);
    double lowest = 100;
    for (int tick = 0; tick < 400; ++tick) {
        run(1);
        lowest = std::min(lowest, body(9).position.y);
        for (size_t i = 1; i < 10; ++i)
            ASSERT_LT(length(joint(i).at - body(i - 1).position - body(i - 1).rotation * Vec3{4, 0, 0}),
                      0.25);
    }
    EXPECT_LT(lowest, 28);
}

TEST_F(Joints, ABeamOfFixedJointsSagsLittleAndSleeps) {
    add_chain(JointKind::kFixed, 4);
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(3).position.y, 100, 0.6);
    world().apply(physics::RemoveJoint{joint(2).id});
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(1).position.y, 100, 0.2);
    EXPECT_LT(body(3).position.y, 10);
}

TEST_F(Joints, AMotorKeepsItsSpeedUnlessItIsTooWeak) {
    const BodyId arm = add({.model = cuboid({8, 2, 2}), .position = {4, 40, 0}});
    const JointId id =
        join({.kind = JointKind::kHinge, .a = arm, .at = {0, 40, 0}, .axis = {0, 0, 1}, .motor = 3});
    run(200);
    EXPECT_NEAR(body(0).spin.z, 3, 0.03);
    world().apply(physics::SetMotor{id, 0.1, 4000});
    run(900);
    EXPECT_LT(body(0).position.y, 37);
}

TEST_F(Joints, ADrivenDoorStopsAtItsLimitAndSleeps) {
    const BodyId door = add({.model = cuboid({8, 16, 1}, kWood), .position = {4, 9, 0}});
    join({.kind = JointKind::kHinge,
          .a = door,
          .at = {0, 9, 0},
          .position = 0.5,
          .limits = {{0, 2}},
          .motor = 2});
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(joint().position, 2, 0.01);
    EXPECT_LT(length(body(0).position - Vec3{4 * std::cos(1.5), 9, -4 * std::sin(1.5)}), 0.1);
}

TEST_F(Joints, ASliderRunsDownItsAxisToItsLimit) {
    const BodyId car = add({.model = cuboid({4, 4, 4}), .position = {0, 40, 2}});
    join({.kind = JointKind::kSlider, .a = car, .at = {0, 40, 0}, .axis = {3, 4, 0}, .limits = {{-10, 5}}});
    EXPECT_TRUE(settle(300));
    EXPECT_LT(length(body(0).position - Vec3{-6, 32, 2}), 0.1);
    EXPECT_NEAR(body(0).rotation.w, 1, 1e-4);
}

TEST_F(Joints, ABallKeepsWithinItsCone) {
    const BodyId arm = add({.model = cuboid({8, 2, 2}), .position = {4, 40, 0}});
    join({.kind = JointKind::kBall, .a = arm, .at = {0, 40, 0}, .axis = {1, 0, 0}, .limits = {{0, 0.5}}});
    run(200);
    EXPECT_NEAR(body(0).position.y, 40 - 4 * std::sin(0.5), 0.1);
}

TEST_F(Joints, ARopeIsSlackUntilItsLengthAndBreaksUnderTooMuch) {
    const BodyId weight = add({.model = cuboid({4, 4, 4}), .position = {0, 40, 0}, .density = 512});
    join({.kind = JointKind::kRope, .a = weight, .at = {0, 42, 0}, .to = Vec3{0, 50, 0}, .length = 20});
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(body(0).position.y, 28, 0.05);
    world().apply(physics::RemoveJoint{joint().id});
    join({.kind = JointKind::kRope,
          .a = weight,
          .at = body(0).position,
          .to = Vec3{0, 50, 0},
          .break_force = 2 * 64 * physics::kGravity});
    run(20);
    EXPECT_EQ(state().joints.size(), 1);
    for (int tick = 0; tick < 3; ++tick) {
        world().apply(physics::PushBody{weight, {0, -1.5 * 64 * physics::kGravity, 0}});
        run(1);
    }
    EXPECT_TRUE(state().joints.empty());
}

TEST_F(Joints, AForceOfItsWeightHoldsABodyUp) {
    const BodyId id = add({.model = cuboid({4, 4, 4}), .position = {0, 40, 0}, .density = 512});
    for (int tick = 0; tick < 60; ++tick) {
        world().apply(physics::PushBody{id, {0, 64 * physics::kGravity, 0}});
        run(1);
    }
    EXPECT_NEAR(body(0).position.y, 40, 0.01);
    world().apply(physics::PushBody{id, {64, 0, 0}, {}, Vec3{0, 42, 0}, true});
    EXPECT_NEAR(body(0).velocity.x, 1, 1e-6);
    EXPECT_NEAR(body(0).spin.z, -2 / (32 / 12.0), 0.01);
}

TEST_F(Joints, AKinematicBodyCarriesASleeperAndSleepsWhenItStops) {
    const BodyId lift = add({.model = cuboid({20, 2, 20}), .position = {0, 20, 0}, .kinematic = true});
    add({.model = cuboid({4, 4, 4}), .position = {0, 23, 0}});
    ASSERT_TRUE(settle(100));
    world().apply(physics::SetBody{lift, {.velocity = Vec3{6, 10, 0}}});
    run(120);
    world().apply(physics::SetBody{lift, {.velocity = Vec3{}}});
    EXPECT_TRUE(settle(200));
    EXPECT_LT(length(body(0).position - Vec3{12, 40, 0}), 1e-6);
    EXPECT_LT(length(body(1).position - Vec3{12, 43, 0}), 2);
}

}  // namespace
}  // namespace scree::test
