#include <gmock/gmock.h>

#include <cmath>

#include "render/studio.h"

namespace scree {
namespace {

using test::message_of;
using test::must;
using ::testing::HasSubstr;

class Pictures : public test::Studio {
protected:
    /// Makes the slab white up to x = 32, and puts that edge in the middle of column 32 of the picture.
    void set_up_edge() {
        place({{0, 3, 0}, {32, 4, kSide}}, kStone, Rgb{255, 255, 255});
        shot_.camera.position.x = shot_.camera.look_at.x = 31.5;
    }
    /// How much of that column is white.
    static double coverage(const FloatImage& image) {
        return (at(image, 32, 32).x - at(image, 35, 32).x) / (at(image, 29, 32).x - at(image, 35, 32).x);
    }
};

TEST_F(Pictures, StillAveragesAnEdgeByItsCoverage) {
    set_up_edge();
    EXPECT_NEAR(coverage(still(4)), 0.5, 0.02);
    EXPECT_NEAR(std::abs(coverage(still(1)) - 0.5), 0.5, 0.02);
}

TEST_F(Pictures, DepthIsOfItsOwnPictureAfterAnotherRendererHasDrawn) {
    (void)still();
    Renderer other = must(Renderer::create(device_, {kSide / 2, kSide / 2}));
    Shot nearer = shot_;
    nearer.camera.position.y = 20;
    must(other.draw_still(world_, nearer, 1));
    EXPECT_THAT(read_depths(), ::testing::Each(::testing::FloatNear(56, 0.01F)));
}

TEST_F(Pictures, MovingPictureSmoothsAnEdgeOverFrames) {
    set_up_edge();
    EXPECT_NEAR(coverage(moving(16)), 0.45, 0.2);
}

TEST_F(Pictures, MovingPictureFollowsTheCamera) {
    set_up_edge();
    shot_.camera.position.x = shot_.camera.look_at.x = 25.5;
    moving(8);
    shot_.camera.position.x = shot_.camera.look_at.x = 31.5;
    // One sample alone would give 0 or 1.
    EXPECT_NEAR(coverage(moving(1)), 0.5, 0.3);
}

TEST_F(Pictures, FallingSandLeavesNoGhost) {
    shot_.sky.sun = Vec3{0, 1, 0};
    const Vec3 ground = at(moving(8), 32, 32);
    // The second grain keeps sand among the colors that the old one could be clamped to.
    place({{32, 5, 32}, {34, 6, 33}}, kSand, Rgb{255, 0, 0});
    EXPECT_LT(at(moving(1), 32, 32).y, 0.1 * ground.y);
    place({{32, 5, 32}, {33, 6, 33}}, kAir);
    EXPECT_NEAR(at(moving(1), 32, 32).y, ground.y, 0.1 * ground.y);
}

TEST_F(Pictures, StillDependsOnNoEarlierPicture) {
    place({{20, 4, 20}, {30, 14, 30}}, kLava);
    const FloatImage first = still(3);
    const ByteImage first_bytes = must(renderer_.read_bytes());
    shot_.sky.sun = Vec3{0, 1, 1};
    moving(3);
    shot_.sky.sun = Vec3{1, 1, 0};
    EXPECT_TRUE(still(3).values == first.values);
    EXPECT_TRUE(must(renderer_.read_bytes()).values == first_bytes.values);
}

TEST_F(Pictures, ExposureChangesBytesAndNotFloats) {
    const Vec3 light = at(still(), 32, 32);
    const double shown = at(must(renderer_.read_bytes()), 32, 32).y;
    shot_.exposure = -1;
    EXPECT_EQ(at(still(), 32, 32), light);
    EXPECT_NEAR(at(must(renderer_.read_bytes()), 32, 32).y, shown * 0.725, 2);
}

TEST_F(Pictures, ExposureAdaptsByTimeAndNotByFrames) {
    shot_.auto_exposure = true;
    const auto brightness_after = [&](int frames, double seconds) {
        shot_.sky = {.hour = 12};
        still();
        moving(1);
        shot_.sky.hour = 0;
        shot_.seconds = 0;
        moving(4);
        shot_.seconds = seconds / frames;
        moving(frames);
        return at(must(renderer_.read_bytes()), 32, 32).z;
    };
    const double slow_gpu = brightness_after(2, 0.5);
    EXPECT_NEAR(brightness_after(20, 0.5), slow_gpu, 2);
    EXPECT_GT(slow_gpu, brightness_after(20, 0.02) + 10) << "the eye is getting used to the night";
    EXPECT_LT(slow_gpu, brightness_after(2, 5) - 10);
}

TEST_F(Pictures, BrushIsDrawnWhereItsRayHitsAndNowhereElse) {
    const ByteImage plain = still_bytes();
    for (const Shape& shape : {Shape(Sphere{{0.5, 0.5, 0.5}, 6}), Shape(Box{{-5, -5, -5}, {6, 6, 6}})}) {
        shot_.brush = {.aim = {.ray = {{20.5, 30, 40.5}, {0, -1, 0}}}, .shape = shape, .color = {255, 0, 0}};
        const ByteImage image = still_bytes();
        EXPECT_LT(at(image, 20, 40).y, at(plain, 20, 40).y - 20);
        EXPECT_LT(at(image, 25, 40).y, at(image, 20, 40).y - 20) << "the outline";
        EXPECT_EQ(at(image, 28, 40), at(plain, 28, 40));
    }
    shot_.brush = {.aim = {.ray = {{20.5, 30, 40.5}, {0, -1, 0}}, .hits = {kSand}}, .shape = Sphere{{}, 60}};
    EXPECT_TRUE(still_bytes().values == plain.values);
}

TEST_F(Pictures, AnySizeCanBeDrawn) {
    for (const auto& [width, height] : {std::pair{1, 1}, {67, 3}, {5, 131}}) {
        must(renderer_.resize(width, height));
        EXPECT_THAT(message_of(renderer_.read_bytes()), HasSubstr("no picture"));
        EXPECT_EQ(moving(2).values.size(), width * height * 3);
        EXPECT_NEAR(at(still_bytes(), width / 2, height / 2).y, 150, 25);
    }
}

TEST_F(Pictures, RefusedSizeKeepsThePicture) {
    const ByteImage before = still_bytes();
    EXPECT_THAT(message_of(renderer_.resize(0, 5)), HasSubstr("from 1 to 16384"));
    EXPECT_THAT(message_of(renderer_.resize(5, kMaxPictureSide + 1)), HasSubstr("from 1 to 16384"));
    EXPECT_TRUE(must(renderer_.read_bytes()).values == before.values);
}

TEST_F(Pictures, BadShotsAreRefusedAndTheNextIsDrawn) {
    EXPECT_THAT(message_of(renderer_.draw(world_, {.camera = {.fov = 0}})), HasSubstr("fov"));
    EXPECT_THAT(message_of(renderer_.draw(world_, {.sky = {.sun = Vec3{}}})), HasSubstr("sun"));
    EXPECT_THAT(message_of(renderer_.draw(world_, {.exposure = NAN})), HasSubstr("exposure"));
    EXPECT_THAT(message_of(renderer_.draw(world_, {.brush = BrushPreview{}})), HasSubstr("ray"));
    EXPECT_THAT(message_of(renderer_.draw_still(world_, shot_, 0)), HasSubstr("at least 1 sample"));
    EXPECT_THAT(message_of(renderer_.draw(world_, {.seconds = -1})), HasSubstr("seconds"));
    EXPECT_THAT(message_of(renderer_.set_scale(0.05)), HasSubstr("from 0.1 to 1"));
    EXPECT_THAT(message_of(Renderer::create(device_, {.target_ms = NAN})), HasSubstr("target"));
    EXPECT_GT(at(moving(1), 32, 32).x, 0.1);
}

TEST_F(Pictures, PassesAreTimedByName) {
    device_.set_timing(Timing::kPasses);
    moving(2);
    std::vector<std::string> names;
    for (const PassTime& pass : device_.take_timings()) names.push_back(pass.name);
    EXPECT_THAT(names, testing::IsSupersetOf({"rays", "shading", "antialiasing", "bloom", "tone mapping"}));
}

}  // namespace
}  // namespace scree
