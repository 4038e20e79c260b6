// Moving pictures that are reconstructed from smaller frames.
#include <gmock/gmock.h>
#include <scree/simulation.h>

#include "render/studio.h"

namespace scree {
namespace {

using test::must;

class Upscaling : public test::Studio {
protected:
    static constexpr Rgb kWhite{255, 255, 255};

    /// Stripes one pixel wide, which a frame of half the width cannot hold.
    void paint_stripes() {
        for (int x = 0; x < kSide; x += 3) place({{x, 3, 0}, {x + 1, 4, kSide}}, kStone, kWhite);
    }
    FloatImage full_still() {
        Renderer full = must(Renderer::create(device_, {kSide, kSide}));
        must(full.draw_still(world_, shot_, 8));
        return must(full.read_floats());
    }
};

TEST_F(Upscaling, ShowsDetailThatNoSingleFrameHas) {
    paint_stripes();
    const FloatImage truth = full_still();
    must(renderer_.set_scale(0.5));
    const double enlarged = rms(still(8), truth);
    EXPECT_LT(rms(moving(40), truth), 0.65 * enlarged);
}

TEST_F(Upscaling, KeepsItsHistoryWhenTheScaleChanges) {
    paint_stripes();
    const FloatImage truth = full_still();
    must(renderer_.set_scale(0.5));
    const double without_history = rms(moving(1), truth);
    must(renderer_.set_scale(1));
    moving(16);
    must(renderer_.set_scale(0.5));
    EXPECT_LT(rms(moving(1), truth), 0.5 * without_history);
    EXPECT_EQ(must(renderer_.depth()).width, kSide / 2);
}

TEST_F(Upscaling, FollowsABodyByItsMotionVectors) {
    const auto plate_from = [](int first) {
        Model plate{.cells = must(CellGrid::create({{first, 0, 0}, {first + 40, 1, 40}})),
                    .palette = {{kWhite}, {Rgb{60, 60, 60}}}};
        for (int z = 0; z < 40; ++z) {
            for (int x = 0; x < 40; ++x)
                plate.cells.set({first + x, 0, z}, Cell::of(kStone, (x / 3 + z / 3) % 2 == 0 ? 1 : 2));
        }
        return std::make_shared<const Model>(std::move(plate));
    };
    shot_.sky.sun = Vec3{0, 1, 0};
    must(renderer_.set_scale(0.5));
    // With a `shift`, each frame's model has other coordinates, and so no motion.
    const auto error_in_motion = [&](bool same_model, int shift) {
        for (int frame = 0; frame < 20; ++frame) {
            shot_.models = {
                {.model = same_model && frame > 0 ? shot_.models[0].model : plate_from(shift * frame),
                 .position = {22.0 + frame, 4, 32},
                 .rotation = Rotation::about({0, 1, 0}, 0.02 * frame),
                 .pivot = {20.0 + shift * frame, 0, 20}}};
            moving(1);
        }
        return rms(must(renderer_.read_floats()), full_still());
    };
    const double without_motion = error_in_motion(false, 100);
    EXPECT_LT(error_in_motion(true, 0), 0.6 * without_motion);
    EXPECT_LT(error_in_motion(false, 0), 0.6 * without_motion);
}

TEST_F(Upscaling, FallingSandLeavesNoTrail) {
    // A wall just behind the sand is as far away, so the depth cannot tell that the sand has left.
    place({{0, 4, 0}, {kSide, 32, 4}}, kStone, kWhite);
    must(world_.edit({.shape = Box{{20, 24, 4}, {44, 30, 5}}, .material = kSand, .color = Rgb{255, 0, 0}})
             .wait());
    shot_.camera = {.position = {32, 16, 80}, .look_at = {32, 16, 0}, .orthographic = 32};
    shot_.sky.sun = Vec3{0, 0.01, 1};
    must(renderer_.set_scale(0.5));
    Simulation simulation = must(Simulation::create(world_));
    moving(8);
    for (int tick = 0; tick < 14; ++tick) {
        must(simulation.step(1).wait());
        moving(1);
    }
    const FloatImage picture = must(renderer_.read_floats());
    const FloatImage truth = full_still();
    const auto is_sand = [](Vec3 color) { return color.y < 0.75 * color.x; };
    int sand = 0;
    int trail = 0;
    for (int y = 2; y < kSide - 2; ++y) {
        for (int x = 2; x < kSide - 2; ++x) {
            // An edge may be blurred by one pixel of the smaller frame.
            bool near_sand = false;
            for (int i = 0; i < 25; ++i)
                near_sand = near_sand || is_sand(at(truth, x + i % 5 - 2, y + i / 5 - 2));
            if (is_sand(at(picture, x, y))) ++(near_sand ? sand : trail);
        }
    }
    EXPECT_GT(sand, 400);
    EXPECT_EQ(trail, 0);
}

TEST_F(Upscaling, BrushIsDrawnAtFullSizeInItsPlace) {
    must(renderer_.set_scale(0.5));
    shot_.brush = {.aim = {.ray = {{20.5, 30, 40.5}, {0, -1, 0}}},
                   .shape = Sphere{{0.5, 0.5, 0.5}, 6},
                   .color = {255, 0, 0}};
    moving(2);
    const ByteImage image = must(renderer_.read_bytes());
    EXPECT_LT(at(image, 20, 40).y, at(image, 40, 20).y - 20);
    EXPECT_LT(at(image, 25, 40).y, at(image, 20, 40).y - 20) << "the outline";
    EXPECT_NEAR(at(image, 29, 40).y, at(image, 40, 20).y, 2);
}

// Only half of the texels gather bounced light in each frame.
TEST_F(Upscaling, BouncedLightDoesNotFlickerAtRestOrInMotion) {
    place({{8, 4, 8}, {56, 24, 12}}, kStone, Rgb{220, 40, 40});
    shot_.sky.sun = Vec3{0.3, 1, -0.8};
    shot_.preset = Preset::kDefault;
    // The wall runs along x, so a step of the camera that way should change nothing in the middle columns.
    const auto flicker = [&](double step) {
        FloatImage last = moving(16);
        double worst = 0;
        for (int frame = 0; frame < 8; ++frame) {
            shot_.camera.position.x = shot_.camera.look_at.x += step;
            const FloatImage next = moving(1);
            double change = 0;
            for (int y = 14; y < 26; ++y) {
                for (int x = 26; x < 38; ++x)
                    change += std::abs(at(next, x, y).y / at(last, x, y).y - 1) / 144;
            }
            worst = std::max(worst, change);
            last = next;
        }
        return worst;
    };
    EXPECT_LT(flicker(0), 0.01);
    EXPECT_LT(flicker(0.3), 0.02);
}

}  // namespace
}  // namespace scree
