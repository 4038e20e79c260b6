// Known answers, for the path tracer and for one picture at the default preset.
#include <gmock/gmock.h>

#include <cmath>

#include "render/studio.h"

namespace scree::test {
namespace {

enum class Way : uint8_t { kTraced, kStill, kFrame };

class Lit : public Studio {
protected:
    Lit() {
        must(renderer_.resize(32, 32));
        shot_.preset = Preset::kDefault;
    }
    FloatImage picture(Way way, int samples = 32) {
        if (way != Way::kTraced) return way == Way::kStill ? still(4) : moving(1);
        must(renderer_.draw_traced(world_, shot_, samples));
        return must(renderer_.read_floats());
    }
    static Vec3 mean(const FloatImage& image, Box pixels = {{}, {32, 32, 1}}) {
        Vec3 sum;
        for (int y = pixels.min.y; y < pixels.max.y; ++y) {
            for (int x = pixels.min.x; x < pixels.max.x; ++x) sum = sum + at(image, x, y);
        }
        EXPECT_TRUE(is_finite(sum));
        return sum * (1.0 / static_cast<double>(pixels.volume()));
    }
    /// With walls one cell thick, and the camera inside.
    void build_room() {
        place({{16, 4, 16}, {48, 24, 48}}, kStone, Rgb{220, 220, 220});
        place({{17, 4, 17}, {47, 23, 47}}, kAir);
        shot_.camera = {.position = {20, 14, 20}, .look_at = {40, 10, 40}, .fov = 80};
    }
};

TEST_F(Lit, AWhiteFurnaceKeepsItsEnergy) {
    constexpr Rgb kWhite{255, 255, 255};
    place({{0, 0, 0}, {kSide, 4, kSide}}, kStone, kWhite);
    for (int i = 0; i < 4; ++i) place({{8 + 14 * i, 4, 8}, {14 + 14 * i, 10 + 3 * i, 56}}, kStone, kWhite);
    shot_.sky.color = kWhite;
    shot_.transparent = true;  // There is then no gray floor around the world.
    const FloatImage image = picture(Way::kTraced, 64);
    double sum = 0;
    for (size_t i = 0; i < image.values.size(); i += 4) sum += image.values[i + 1];
    EXPECT_NEAR(sum / 1024, 1, 0.01);
}

TEST_F(Lit, LightFollowsAnEditWithinAFewFrames) {
    build_room();
    place({{30, 4, 30}, {36, 6, 36}}, kLamp);
    const double lit = mean(moving(12)).x;
    place({{30, 4, 30}, {36, 6, 36}}, kAir);
    EXPECT_LT(mean(moving(6)).x, lit / 20);
}

TEST_F(Lit, NightIsDarkAndBluish) {
    shot_.sky = {.hour = 12};
    const Vec3 day = mean(still());
    shot_.sky = {.hour = 0};
    const Vec3 night = mean(still());
    EXPECT_THAT(night.y, testing::AllOf(testing::Gt(0), testing::Lt(day.y / 8)));
    EXPECT_GT(night.z, night.x * 1.2);
}

TEST_F(Lit, OnlyChosenModelsHaveAnOutline) {
    CellGrid cells = must(CellGrid::create({{}, {16, 2, 16}}));
    for (int i = 0; i < 256; ++i) cells.set({i % 16, 0, i / 16}, Cell::of(kSand));
    shot_.models = {{.model = std::make_shared<const Model>(std::move(cells)), .position = {24, 4, 24}}};
    const ByteImage plain = still_bytes();
    shot_.models[0].outlined = true;
    const ByteImage outlined = still_bytes();
    EXPECT_LT(at(outlined, 11, 16).x, 0.6 * at(plain, 11, 16).x);
    EXPECT_EQ(at(outlined, 16, 16), at(plain, 16, 16));
    EXPECT_EQ(at(outlined, 3, 3), at(plain, 3, 3));
}

class Light : public Lit, public testing::WithParamInterface<Way> {};

TEST_P(Light, ASealedRoomIsBlackAndLavaOrALampLightsIt) {
    build_room();
    EXPECT_LT(length(mean(picture(GetParam(), 4))), 1e-4);
    shot_.lamps = {{.position = {32, 30, 32}, .range = 40}};
    EXPECT_LT(length(mean(picture(GetParam(), 4))), 1e-4) << "a lamp over the roof";
    shot_.lamps[0].position.y = 18;
    EXPECT_GT(mean(picture(GetParam(), 4)).x, 0.5);
    shot_.lamps.clear();
    place({{28, 3, 28}, {36, 4, 36}}, kLava);
    must(renderer_.resize(32, 32));
    const Vec3 walls = mean(picture(GetParam()), {{}, {32, 12, 1}});
    EXPECT_GT(walls.x, 0.01);
    EXPECT_GT(walls.x, 2 * walls.z);
}

TEST_P(Light, ARedWallTintsTheFloor) {
    place({{16, 4, 0}, {18, 30, kSide}}, kStone, Rgb{230, 10, 10});
    must(renderer_.resize(128, 128));
    const FloatImage image = picture(GetParam(), 4);
    const Vec3 near_mean = mean(image, {{40, 32, 0}, {48, 96, 1}});
    const Vec3 far_mean = mean(image, {{116, 32, 0}, {124, 96, 1}});
    EXPECT_GT(near_mean.x / near_mean.y, 1.12 * far_mean.x / far_mean.y);
}

TEST_P(Light, WaterTintsWithDepth) {
    place({{0, 0, 0}, {kSide, 4, kSide}}, kStone, Rgb{220, 220, 220});
    place({{0, 4, 0}, {32, 26, kSide}}, kStone, Rgb{220, 220, 220});
    must(world_.edit({.shape = Box{{0, 4, 0}, {kSide, 28, kSide}}, .material = kWater, .filter = {kAir}})
             .wait());
    shot_.sky.sun = Vec3{0, 1, 0.2};
    const FloatImage image = picture(GetParam());
    const Vec3 shallow = mean(image, {{4, 12, 0}, {12, 20, 1}});
    const Vec3 deep = mean(image, {{22, 12, 0}, {28, 20, 1}});
    EXPECT_LT(deep.x, shallow.x / 2);
    EXPECT_GT(deep.z / deep.x, 1.5 * shallow.z / shallow.x);
}

TEST_P(Light, UnderWaterAllIsTintedAndTheSkyIsARoundWindow) {
    place({{0, 4, 0}, {kSide, 20, kSide}}, kWater);
    shot_.sky.sea_level = 20;
    shot_.camera = {.position = {32, 14, 32}, .look_at = {32, 30, 32}, .fov = 130};
    const FloatImage image = picture(GetParam());
    const Vec3 mirror = mean(image, {{0, 0, 0}, {4, 4, 1}});
    EXPECT_GT(mirror.z, 1.5 * mirror.x);
    EXPECT_GT(mean(image, {{12, 12, 0}, {20, 20, 1}}).x, 2 * mirror.x);
}

TEST_P(Light, SmokeIsSeenThrough) {
    place({{0, 3, 0}, {32, 4, kSide}}, kStone, Rgb{240, 20, 20});
    place({{0, 10, 0}, {kSide, 12, kSide}}, kSmoke);
    const FloatImage image = picture(GetParam());
    const Vec3 red = mean(image, {{4, 12, 0}, {12, 20, 1}});
    const Vec3 gray = mean(image, {{20, 12, 0}, {28, 20, 1}});
    EXPECT_GT(red.x / red.y, 1.2 * gray.x / gray.y);
}

TEST_P(Light, HazeBehindAFlameDoesNotDimIt) {
    place({{0, 4, 40}, {kSide, 32, 42}}, kFire);
    shot_.camera = {.position = {32, 20.5, 20}, .look_at = {32, 20.5, 40}, .fov = 10};
    const FloatImage image = picture(GetParam());
    const Vec3 before_sky = mean(image, {{0, 12, 0}, {32, 16, 1}});
    const Vec3 before_far_floor = mean(image, {{0, 16, 0}, {32, 20, 1}});
    EXPECT_GT(before_sky.x, 1.3 * before_sky.z);
    EXPECT_GT(before_far_floor.x - before_far_floor.z, 0.7 * (before_sky.x - before_sky.z));
}

INSTANTIATE_TEST_SUITE_P(Ways, Light, testing::Values(Way::kTraced, Way::kStill, Way::kFrame));

}  // namespace
}  // namespace scree::test
