#include <gtest/gtest.h>
#include <scree/camera_path.h>

namespace scree {
namespace {

CameraKey key_at(double time, Vec3 position) { return {time, {.position = position, .look_at = {0, -9, 0}}}; }

TEST(CameraPath, PassesThroughItsKeysWithoutAJoltOrAnOvershoot) {
    const CameraPath path{{key_at(0, {0, 0, 0}), key_at(1, {10, 50, 0}), key_at(4, {12, 1, 0}),
                           key_at(5, {12, 1, 0}), key_at(5.5, {40, 30, 0})}};
    for (const CameraKey& key : path.keys) EXPECT_EQ(path.at(key.time), key.camera);
    EXPECT_EQ(path.at(-3), path.keys.front().camera);
    EXPECT_EQ(path.at(99), path.keys.back().camera);
    EXPECT_EQ(path.at(4.5), path.keys[2].camera);

    constexpr double kStep = 1e-3;
    for (int step = 1; step < 5499; ++step) {
        const Vec3 before = path.at((step - 1) * kStep).position;
        const Vec3 now = path.at(step * kStep).position;
        const Vec3 after = path.at((step + 1) * kStep).position;
        ASSERT_GE(after.x, now.x);
        ASSERT_TRUE(now.y >= 0 && now.y <= 50) << step;
        ASSERT_LT(length((after - now) - (now - before)) / kStep, 1) << "a jump in speed at step " << step;
    }
}

TEST(CameraPath, TwoKeysGiveAnEvenMove) {
    CameraPath path{{key_at(2, {0, 0, 0}), key_at(6, {8, 4, 0})}};
    path.keys[1].camera.fov = 20;
    EXPECT_NEAR(length(path.at(3).position - Vec3{2, 1, 0}), 0, 1e-12);
    EXPECT_NEAR(path.at(3).fov, 50, 1e-12);
}

TEST(CameraPath, OrbitTurnsAViewFromStraightAbove) {
    const Camera above{.position = {5, 40, 5}, .look_at = {5, 0, 5}};
    EXPECT_NEAR(length(orbited(above, 90).axes().right - Vec3{0, 0, -1}), 0, 1e-12);
}

}  // namespace
}  // namespace scree
