#include <gmock/gmock.h>

#include "core/access.h"
#include "physics/physics_front.h"
#include "physics/yard.h"
#include "support/rng.h"

namespace scree::test {
namespace {

class Walk : public Yard {};

TEST_F(Walk, KeepsItsPaceAndHeightOverAFloorOfManyFaces) {
    spawn({10, kFloor, 30.3});
    go({.forward = 1}, 20);
    for (int tick = 0; tick < 100; ++tick) {
        const Vec3 before = player().position;
        go({.forward = 1}, 1);
        ASSERT_NEAR(player().position.x - before.x, kWalkSpeed / 60, 0.01) << tick;
        ASSERT_NEAR(player().position.y, kFloor, 0.01);
    }
}

TEST_F(Walk, SlidesAlongAWallWithoutSnagging) {
    place({{0, 0, 40}, {kSide, 40, 44}});
    spawn({10, kFloor, 37}).yaw += 0.5;
    go({.forward = 1}, 30);
    for (int tick = 0; tick < 100; ++tick) {
        const double before = player().position.x;
        go({.forward = 1}, 1);
        ASSERT_GT(player().position.x - before, 0.7 * kWalkSpeed / 60) << tick;
        ASSERT_NEAR(player().position.z, 40 - kPlayerRadius, 0.1);
    }
}

TEST_F(Walk, StepsUpThreeCellsAndJumpsMore) {
    place({{30, 0, 0}, {kSide, kFloor + 3, kSide}});
    place({{50, 0, 0}, {kSide, kFloor + 7, kSide}});
    spawn({20, kFloor, 40});
    go({.forward = 1}, 90);
    EXPECT_NEAR(player().position.x, 50 - kPlayerRadius, 0.1);
    EXPECT_NEAR(player().position.y, kFloor + 3, 0.01);
    go({.forward = 1, .jump = true}, 5);
    go({.forward = 1}, 60);
    EXPECT_NEAR(player().position.y, kFloor + 7, 0.01);
}

TEST_F(Walk, RunsFasterThanItWalks) {
    spawn({5, kFloor, 40});
    go({.forward = 1, .run = true}, 60);
    EXPECT_GT(player().position.x, 5 + 1.3 * kWalkSpeed);
}

TEST_F(Walk, SlidesOffASteepSlopeAndStandsOnAGentleOne) {
    must(engine_.smooth().build(Sphere{{48, kFloor, 48}, 24}, kSoil));
    spawn({52, 34, 48});
    go({}, 90);
    EXPECT_NEAR(player().position.x, 52, 0.5);
    EXPECT_GT(player().position.y, 30);
    spawn({71.5, 24, 48});
    go({}, 90);
    EXPECT_NEAR(player().position.y, kFloor, 0.1);
}

TEST_F(Walk, SwimsAndStandsOnSettledSand) {
    place({{0, kFloor, 0}, {kSide, kFloor + 4, kSide}}, kSand);
    spawn({48, 30, 48});
    go({}, 60);
    EXPECT_NEAR(player().position.y, kFloor + 4, 0.01);
    place({{0, kFloor + 4, 0}, {kSide, 44, kSide}}, kWater);
    go({.jump = true}, 150);
    EXPECT_GT(player().eye().y, 44);
    go({.dive = true}, 90);
    EXPECT_EQ(player().footing == Footing::kAloft, false);
    EXPECT_LT(player().eye().y, 40);
}

TEST_F(Walk, AFallAtFiftyMetersASecondEndsOnAFloorOneCellThick) {
    place({{0, 20, 0}, {kSide, 21, kSide}});
    for (const double height : {45.0, 46.3, 47.9, 49.5}) {
        spawn({48, height, 48}).velocity = {0, -400, 0};
        go({}, 10);
        EXPECT_NEAR(player().position.y, 21, 0.01);
    }
}

TEST_F(Walk, DiggingUnderItsFeetEndsOnTheWorldsFloor) {
    place({{0, 0, 0}, {kSide, 44, kSide}});
    spawn({48, 44, 48});
    for (int tick = 0; tick < 120; ++tick) {
        engine_.add(Edit{.shape = Sphere{player().position, 6}, .mode = EditMode::kErase});
        go({}, 1);
        ASSERT_GE(player().position.y, -0.01);
    }
    EXPECT_NEAR(player().position.y, 0, 0.01);
}

TEST_F(Walk, ASpawnInRockMovesToTheNearestFreePlace) {
    place({{20, 0, 0}, {80, 60, kSide}});
    spawn({26, kFloor, 48});
    go({}, 30);
    EXPECT_NEAR(player().position.x, 17, 1.5);
    EXPECT_NEAR(player().position.y, kFloor, 0.1);
}

TEST_F(Walk, TheCameraStaysOutOfWalls) {
    place({{0, 0, 0}, {40, 60, kSide}});
    spawn({48, kFloor, 48}).view = PlayerView::kThirdPerson;
    go({}, 2);
    EXPECT_THAT(engine_.physics().camera().position.x, testing::AllOf(testing::Gt(40), testing::Lt(45)));
    EXPECT_FALSE(engine_.physics().models().empty());
}

TEST_F(Walk, ACollidersFacesAreFoundAgainOnlyWhenItsCellsChange) {
    spawn({40, kFloor, 40});
    go({}, 5);
    const physics::Colliders& colliders = impl_of(engine_.physics()).world().colliders();
    const uint64_t builds = colliders.builds();
    place({{90, 8, 90}, {92, 10, 92}});
    go({}, 20);
    EXPECT_EQ(colliders.builds(), builds);
    place({{44, 8, 44}, {45, 9, 45}});
    go({}, 6);
    EXPECT_EQ(colliders.builds(), builds + 1);
}

TEST_F(Walk, GamesGetTheTrianglesOfTheCells) {
    place({{20, 20, 20}, {23, 24, 25}});
    double area = 0;
    for (const Collider& collider :
         must(read_colliders(engine_.world(), {{16, 16, 16}, {32, 32, 32}}).wait())) {
        for (const Triangle& t : collider.triangles) area += length(cross(t[1] - t[0], t[2] - t[0])) / 2;
    }
    EXPECT_DOUBLE_EQ(area, 2 * (3 * 4 + 4 * 5 + 3 * 5));
}

TEST_F(Walk, CrossesNoiseForHalfAMinuteWhileItIsDugAndBuried) {
    must(engine_.add(NoiseTerrain{.height = 22, .amplitude = 8, .wavelength = 64, .octaves = 3}).wait());
    Rng rng(6);
    spawn({48, 45, 48});
    constexpr int kLeg = 10 * 60;
    for (int leg = 0; leg < 3; ++leg) {
        double farthest = 0;
        const Vec3 start = player().position;
        Vec3 before = start;
        for (int tick = 0; tick < kLeg; tick += 6) {
            const Vec3 at = player().position;
            if (tick % 60 == 0) player().yaw = std::atan2(rng.real(8, 88) - at.x, at.z - rng.real(8, 88));
            engine_.physics().steer(Steering{.forward = 1, .jump = tick > 0 && length(at - before) < 1});
            if (tick == 60)
                engine_.add(Edit{.shape = Sphere{at + Vec3{0, 3, 0}, 6}, .mode = EditMode::kErase});
            if (tick == 300)
                engine_.add(
                    Edit{.shape = Sphere{at + Vec3{0, 6, 0}, 5}, .material = leg % 6 == 0 ? kSand : kSoil});
            before = at;
            must(engine_.step(6).wait());
            ASSERT_GE(player().position.y, -0.01) << leg;
            farthest = std::max(farthest, std::hypot(at.x - start.x, at.z - start.z));
        }
        ASSERT_GT(farthest, 10) << "stuck in leg " << leg;
        const Vec3 at = player().position;
        const Int3 chest{static_cast<int>(at.x), static_cast<int>(at.y + 7), static_cast<int>(at.z)};
        const MaterialId inside =
            must(engine_.world().read({chest, chest + Int3{1, 1, 1}}).wait())[0].material();
        ASSERT_TRUE(inside == kAir || inside == kSand) << "in the ground after leg " << leg;
    }
}

}  // namespace
}  // namespace scree::test
