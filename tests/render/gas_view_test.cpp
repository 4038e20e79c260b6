// Gases as soft volumes, and the alpha of what is seen through.
#include "render/studio.h"

namespace scree::test {
namespace {

enum class GasWay : uint8_t { kLow, kDefault, kHigh, kTraced };

class GasView : public Studio, public testing::WithParamInterface<GasWay> {
protected:
    static constexpr int kPixels = 16;

    GasView() {
        must(renderer_.resize(kPixels, kPixels));
        shot_.preset = std::array{Preset::kLow, Preset::kDefault, Preset::kHigh,
                                  Preset::kDefault}[static_cast<int>(GetParam())];
    }
    void clear_stage() {
        place(world_.bounds(), kAir);
        shot_.transparent = true;
    }
    /// The mean of each channel over the middle of the picture.
    std::array<double, 4> middle(int paths = 256) {
        must(GetParam() == GasWay::kTraced ? renderer_.draw_traced(world_, shot_, paths)
                                           : renderer_.draw_still(world_, shot_, 4));
        const FloatImage image = must(renderer_.read_floats());
        std::array<double, 4> sums{};
        for (int i = 0; i < 64 * image.channels; ++i) {
            const int pixel = i / image.channels;
            sums[i % image.channels] +=
                image.values[(4 + pixel % 8 + (4 + pixel / 8) * kPixels) * image.channels +
                             i % image.channels] /
                64;
        }
        return sums;
    }
};

TEST_P(GasView, ASlabOfSmokeFollowsBeersLaw) {
    // In the open, and against a side of the world.
    for (const auto& [low, high] : {std::pair(13, 14), {0, 2}}) {
        clear_stage();
        place({{0, low, 0}, {kSide, high, kSide}}, kSmoke);
        const double passes = std::pow(world_.materials().find(kSmoke)->look.transparency, high - low);
        // The path tracer's noise adds 2%.
        EXPECT_NEAR(1 - middle(512)[3], passes, (GetParam() == GasWay::kTraced ? 0.04 : 0.02) * passes)
            << low;
    }
}

TEST_P(GasView, SmokeCastsAShadowAndDoesNotShowThroughAWall) {
    shot_.sky.sun = Vec3{1, 1, 0};
    shot_.camera.orthographic = 16;
    const double sunlit = middle(16)[1];
    place({{44, 14, 0}, {kSide, 30, kSide}}, kSmoke);
    EXPECT_LT(middle(16)[1], 0.6 * sunlit);

    place(world_.bounds(), kAir);
    place({{0, 0, 0}, {kSide, 14, kSide}}, kStone, kGray);
    const double roof = middle(16)[1];
    place({{2, 2, 2}, {kSide - 2, 12, kSide - 2}}, kFire);
    EXPECT_NEAR(middle(16)[1], roof, 0.02 * roof);
}

TEST_P(GasView, ATransparentPictureHasNoSkyInSmokeOrGlass) {
    for (const MaterialId material : {kSmoke, kGlass}) {
        if (material == kGlass && GetParam() == GasWay::kLow) continue;
        clear_stage();
        place({{0, 13, 0}, {kSide, 14, kSide}}, material);
        shot_.camera = {.position = {32, -30, 32}, .look_at = {32, 13, 32}, .orthographic = 32};
        shot_.sky.color = Rgb{0, 0, 255};
        const auto [red, green, blue, alpha] = middle(32);
        EXPECT_GT(alpha, 0.05);
        EXPECT_LT(alpha, 0.55);
        EXPECT_LE(blue, alpha + 0.02);
    }
}

TEST_P(GasView, AFlameIsWhiterInItsCoreAndLightsTheGround) {
    shot_.sky.color = Rgb{0, 0, 0};
    shot_.sky.hour = 0;
    shot_.sky.sun.reset();
    shot_.camera.orthographic = 8;
    place({{22, 8, 22}, {42, 24, 42}}, kFire);
    const auto core = middle(8);
    shot_.camera.position.x = shot_.camera.look_at.x = 50;
    const auto ground = middle(16);
    EXPECT_GT(core[0], 2);
    EXPECT_GT(core[2], 0.5);
    if (GetParam() == GasWay::kLow) return;
    EXPECT_GT(ground[0], 0.02);
    EXPECT_GT(ground[0], 3 * ground[1]);
}

TEST_P(GasView, APuffHasItsOpacityAndABadOneIsRefused) {
    clear_stage();
    shot_.camera.orthographic = 2;
    shot_.puffs = {{.center = {32, 16, 32}, .radius = 15, .opacity = 0.5}};
    EXPECT_NEAR(middle(32)[3], 0.5, 0.2);
    shot_.puffs[0].opacity = 1;
    EXPECT_FALSE(renderer_.draw(world_, shot_));
}

INSTANTIATE_TEST_SUITE_P(Ways, GasView,
                         testing::Values(GasWay::kLow, GasWay::kDefault, GasWay::kHigh, GasWay::kTraced));

}  // namespace
}  // namespace scree::test
