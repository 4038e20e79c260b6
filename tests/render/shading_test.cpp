#include <algorithm>
#include <cmath>

#include "render/studio.h"

namespace scree {
namespace {

using test::must;
using Shading = test::Studio;

TEST_F(Shading, ShadowOfAWallIsAsLongAsItIsHighUnderA45DegreeSun) {
    place({{40, 4, 10}, {42, 14, 54}}, kStone, kGray);
    const FloatImage image = still();
    const double lit = at(image, 29, 32).x;
    EXPECT_NEAR(at(image, 28, 32).x, lit, 0.05 * lit);
    for (int x = 30; x < 40; ++x) EXPECT_LT(at(image, x, 32).x, 0.5 * lit) << x;
    EXPECT_GT(at(image, 44, 32).x, 0.8 * lit);
}

TEST_F(Shading, LampFallsOffWithTheSquareOfDistanceAndCastsAShadow) {
    place({{40, 4, 10}, {41, 20, 54}}, kStone, kGray);
    shot_.sky = {.hour = 0};
    const FloatImage dark = still();
    shot_.lamps = {{.position = {32.5, 12, 32.5}, .color = {255, 255, 255}, .range = 8}};
    const FloatImage lit = still();
    const auto added = [&](int x) { return at(lit, x, 32).x - at(dark, x, 32).x; };
    constexpr double kAlbedo = 0.305;
    EXPECT_NEAR(added(32), kAlbedo, 0.005);
    EXPECT_NEAR(added(24), kAlbedo / 2 * std::sqrt(0.5), 0.005);
    EXPECT_NEAR(added(42), 0, 1e-4);
}

TEST_F(Shading, CornerIsDarkerThanAnEdgeAndThatThanOpenGround) {
    place({{8, 4, 8}, {9, 5, 40}}, kStone, kGray);
    place({{8, 4, 8}, {40, 5, 9}}, kStone, kGray);
    shot_.sky.sun = Vec3{0, 1, 0};
    const FloatImage image = still();
    EXPECT_LT(at(image, 9, 9).y, 0.95 * at(image, 9, 24).y);
    EXPECT_LT(at(image, 9, 24).y, 0.9 * at(image, 12, 24).y);
}

TEST_F(Shading, BottomOfAWellGetsLessSkyThanOpenGround) {
    place({{10, 4, 10}, {22, 24, 22}}, kStone, kGray);
    place({{12, 4, 12}, {20, 24, 20}}, kAir);
    shot_.sky.sun = Vec3{0, 1, 0};
    const FloatImage image = still();
    EXPECT_LT(at(image, 16, 16).z, 0.85 * at(image, 56, 56).z);
}

TEST_F(Shading, AlbedoViewGivesThePaletteExactly) {
    place({{0, 4, 0}, {8, 5, 8}}, kStone, Rgb{201, 3, 128});
    shot_.view = View::kAlbedo;
    EXPECT_EQ(at(still_bytes(), 4, 4), (Vec3{201, 3, 128}));
    EXPECT_NEAR(at(still(), 4, 4).z, 0.2159, 1e-3);
}

TEST_F(Shading, SunlitGroundIsNearItsArtistsColor) {
    place({{0, 3, 0}, {kSide, 4, kSide}}, kStone, Rgb{180, 90, 40});
    shot_.sky = {};
    EXPECT_LT(length(at(still_bytes(), 32, 32) - Vec3{180, 90, 40}), 20);
}

TEST_F(Shading, NormalAndDepthViewsDescribeTheSurfaceAndSky) {
    shot_.camera = {.position = {-10, 0, 32}, .look_at = {0, 0, 32}, .orthographic = kSide};
    shot_.view = View::kNormal;
    const FloatImage normals = still(4);
    EXPECT_EQ(at(normals, 32, 30), (Vec3{-1, 0, 0}));
    EXPECT_EQ(at(normals, 32, 10), Vec3{});
    shot_.view = View::kDepth;
    const FloatImage depths = still(4);
    ASSERT_EQ(depths.channels, 1);
    EXPECT_FLOAT_EQ(depths.values[32 + 30 * kSide], 10);
    EXPECT_EQ(depths.values[32 + 10 * kSide], INFINITY);
}

TEST_F(Shading, OnlyUnpaintedCellsAreSpeckled) {
    place({{0, 3, 0}, {32, 4, kSide}}, kStone);
    const FloatImage image = still();
    double unpainted = 0;
    double painted = 0;
    for (int y = 8; y < 56; ++y) {
        unpainted += std::abs(at(image, 16, y).x - at(image, 16, y + 1).x);
        painted += std::abs(at(image, 48, y).x - at(image, 48, y + 1).x);
    }
    EXPECT_GT(unpainted, 0.5);
    EXPECT_LT(painted, 0.05);
}

TEST_F(Shading, LavaGlowsAtNightAndBloomsOnlyInTheFinishedPicture) {
    shot_.sky = {.hour = 0};
    const FloatImage before = still();
    const ByteImage before_bytes = must(renderer_.read_bytes());
    place({{24, 3, 24}, {40, 4, 40}}, kLava);
    const FloatImage after = still();
    EXPECT_GT(at(after, 32, 32).x, 1);
    EXPECT_EQ(at(after, 43, 32), at(before, 43, 32));
    EXPECT_GT(at(must(renderer_.read_bytes()), 43, 32).x, at(before_bytes, 43, 32).x + 30);
}

TEST_F(Shading, WaterGlintsOnlyWhereItMirrorsTheSun) {
    place({{0, 3, 0}, {kSide, 4, kSide}}, kWater);
    const float dull = std::ranges::max(still().values);
    shot_.sky.sun = Vec3{0, 1, 0};
    EXPECT_GT(std::ranges::max(still().values), 2 * dull);
}

TEST_F(Shading, SunIsDrawnWhereTheHourPutsIt) {
    shot_.sky = {.hour = 8};
    shot_.camera = {
        .position = {32, 20, 32}, .look_at = Vec3{32, 20, 32} + shot_.sky.sun_direction(), .fov = 30};
    const FloatImage image = still();
    EXPECT_GT(at(image, 32, 32).x, 10);
    EXPECT_LT(at(image, 8, 8).x, 1.5);
}

TEST_F(Shading, EveryHourGivesFiniteLightAndNightIsDimButNotBlack) {
    place({{8, 4, 8}, {24, 12, 24}}, kWater);
    shot_.camera = {.position = {80, 20, 90}, .look_at = {32, 10, 32}};
    for (const double hour : {0.0, 5.0, 5.8, 6.0, 12.0, 17.9, 18.0, 18.2, 19.0, 24.0}) {
        shot_.sky = {.hour = hour};
        const FloatImage image = still();
        EXPECT_TRUE(std::ranges::all_of(image.values, [](float v) { return std::isfinite(v) && v > 0; }))
            << hour;
        const double ground = at(must(renderer_.read_bytes()), 32, 38).y;
        EXPECT_GT(ground, 20) << hour;
        EXPECT_EQ(ground > 130, hour == 12) << hour;
    }
}

TEST_F(Shading, CameraInsideACellUnderTheWorldOrFarAwayGivesFiniteLight) {
    for (const Vec3 position :
         {Vec3{20.5, 2.5, 20.5}, Vec3{20, 4, 20}, Vec3{20, -30, 20}, Vec3{3e5, 2e5, 1e5}}) {
        shot_.camera = {.position = position, .look_at = {32, 2, 32}};
        EXPECT_TRUE(std::ranges::all_of(still().values, [](float v) { return std::isfinite(v); }))
            << position.y;
    }
}

TEST_F(Shading, WorldCastsAShadowOnTheFloorAroundItAndASeaReplacesThatFloor) {
    shot_.camera.position.x = shot_.camera.look_at.x = 0;
    const FloatImage floor = still();
    EXPECT_LT(at(floor, 30, 32).x, 0.5 * at(floor, 20, 32).x);
    shot_.sky.sea_level = 2;
    const FloatImage sea = still();
    EXPECT_GT(at(sea, 20, 32).z, 3 * at(sea, 20, 32).x);
    EXPECT_LT(length(at(sea, 50, 32) - at(floor, 50, 32)), 0.01);
}

}  // namespace
}  // namespace scree
