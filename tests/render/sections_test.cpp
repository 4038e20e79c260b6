// Pictures that are too large for the memory budget.
#include <gmock/gmock.h>

#include "render/sections.h"
#include "render/studio.h"

namespace scree {
namespace {

using test::must;

TEST(DividePicture, CoversEachPixelOnceWithinTheLimit) {
    for (const PixelSize size :
         {PixelSize{16384, 16384}, {7680, 4320}, {16384, 9}, {9, 16384}, {1001, 777}}) {
        for (const uint64_t limit : {40'000, 500'000, 8'000'000}) {
            uint64_t covered = 0;
            for (const auto& [kept, drawn] : divide_picture(size, limit)) {
                covered += uint64_t{1} * kept.width * kept.height;
                ASSERT_LE(uint64_t{1} * drawn.width * drawn.height, limit);
                ASSERT_EQ(drawn.x, std::max(kept.x - kSectionMargin, 0));
                ASSERT_EQ(drawn.y + drawn.height,
                          std::min(kept.y + kept.height + kSectionMargin, size.height));
                ASSERT_EQ(kept.x % kSectionMargin + kept.y % kSectionMargin, 0);
            }
            EXPECT_EQ(covered, size.pixels());
        }
    }
}

/// Draws one scene with plenty of memory, and with too little for the whole picture.
class Sections : public test::Studio {
protected:
    static constexpr int kWidth = 370;
    static constexpr int kHeight = 210;
    static constexpr uint64_t kSmallBudget = 11 << 20;

    struct Drawn {
        FloatImage light;
        ByteImage bytes;
    };
    using Draw = std::function<Result<>(Renderer&, World&)>;

    Sections() { shot_.camera = {.position = {32, 26, 78}, .look_at = {32, 6, 32}}; }

    static Drawn drawn(uint64_t budget, const Draw& draw, std::optional<double> scale = {}) {
        Device device = test::make_device(budget);
        World world = must(World::create(device, {.bounds = {{0, 0, 0}, {kSide, 32, kSide}}}));
        world.edit({.shape = Box{{0, 0, 0}, {kSide, 4, kSide}}});
        world.edit({.shape = Sphere{{20, 10, 36}, 9}, .color = Rgb{200, 60, 40}});
        must(world.edit({.shape = Box{{38, 4, 30}, {50, 14, 44}}, .material = kLava}).wait());
        Renderer renderer = must(Renderer::create(device, {kWidth, kHeight, scale}));
        must(draw(renderer, world));
        EXPECT_NEAR(must(renderer.depth()).height, kHeight * renderer.quality().scale * scale.value_or(1), 1);
        return {must(renderer.read_floats()), must(renderer.read_bytes())};
    }

    /// `tolerance` is a root mean square, in levels of a byte.
    static void expect_no_seams(const Draw& draw, double tolerance, std::optional<double> scale = {}) {
        const Drawn whole = drawn(0, draw, scale);
        const Drawn divided = drawn(kSmallBudget, draw, scale);
        EXPECT_LE(rms(whole.light, divided.light) * 255, tolerance);
        ASSERT_EQ(whole.bytes.values.size(), divided.bytes.values.size());
        double sum = 0;
        for (size_t i = 0; i < whole.bytes.values.size(); ++i)
            sum += std::pow(whole.bytes.values[i] - divided.bytes.values[i], 2);
        EXPECT_LE(std::sqrt(sum / static_cast<double>(whole.bytes.values.size())), tolerance);
    }
    [[nodiscard]] Draw still_of_shot() const {
        return [this](Renderer& renderer, World& world) { return renderer.draw_still(world, shot_, 1); };
    }
};

TEST_F(Sections, JoinWithTheirBloomExposureAndBrush) {
    shot_.sky = {.hour = 0};
    shot_.auto_exposure = true;
    shot_.brush = {.aim = {.ray = {{32.5, 30, 40.5}, {0, -1, 0}}}, .shape = Sphere{{}, 14}};
    expect_no_seams(still_of_shot(), 0.2);
}

TEST_F(Sections, JoinWithBouncedLightAndAlpha) {
    shot_.preset = Preset::kDefault;
    shot_.transparent = true;
    expect_no_seams(still_of_shot(), 0.5);
}

TEST_F(Sections, JoinWhenRasterizedAndEnlarged) {
    shot_.method = DrawMethod::kGreedy;
    expect_no_seams(still_of_shot(), 0.5, 0.9);
}

TEST_F(Sections, JoinWhenPathTraced) {
    expect_no_seams(
        [this](Renderer& renderer, World& world) { return renderer.draw_traced(world, shot_, 1); }, 1);
}

TEST_F(Sections, AMovingPictureTakesTheScaleThatFitsUnlessOneIsGiven) {
    shot_.preset = Preset::kDefault;
    drawn(kSmallBudget, [this](Renderer& renderer, World& world) {
        must(renderer.set_scale(1));
        EXPECT_THAT(test::message_of(renderer.draw(world, shot_)),
                    testing::HasSubstr("not enough GPU memory"));
        must(renderer.set_scale({}));
        const Result<> done = renderer.draw(world, shot_);
        EXPECT_LT(renderer.quality().scale, 0.7);
        EXPECT_EQ(renderer.image().width, kWidth);
        return done;
    });
}

}  // namespace
}  // namespace scree
