// Holding a frame rate: the pacer on made-up GPUs, and a renderer with targets that no device can miss or
// meet.
#include <gmock/gmock.h>

#include <random>

#include "render/pacing/frame_pacer.h"
#include "render/studio.h"

namespace scree {
namespace {

using test::must;

constexpr double kTargetMs = 1000.0 / 60;

class Pacer : public testing::Test {
protected:
    /// Draws frames on a GPU that takes `full_ms` at full resolution and the default preset. The times are
    /// noisy, and every 16th frame streams. Returns the number of changes.
    uint32_t run(int frames, double full_ms, double tick_ms = 1) {
        const uint32_t before = pacer_.changes();
        times_.clear();
        for (int frame = 0; frame < frames; ++frame) {
            const RenderQuality quality = pacer_.quality();
            const double light = quality.preset == Preset::kLow ? 0.35 : 1;
            const double noise = 0.94 + 0.12 * static_cast<double>(rng_() % 1000) / 1000;
            const double picture_ms = full_ms * (0.06 + 0.94 * light * quality.scale * quality.scale) * noise;
            times_.push_back(picture_ms + tick_ms + (frame % 16 == 0 ? 2 : 0));
            pacer_.add(picture_ms, times_.back(), range_);
        }
        std::ranges::sort(times_);
        return pacer_.changes() - before;
    }
    [[nodiscard]] double percentile(size_t share) const { return times_[times_.size() * share / 100]; }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    FramePacer::Range range_{
        .target_ms = kTargetMs, .min_scale = 0.2, .preset_scale = 0.5, .moves_preset = true};
    FramePacer pacer_{1, Preset::kDefault};
    // NOLINTEND(misc-non-private-member-variables-in-classes)

private:
    std::mt19937 rng_{1};
    std::vector<double> times_;
};

TEST_F(Pacer, SettlesWithinASecondOnAnyGpuAndThenKeepsStill) {
    for (int step = 0; step < 40; ++step) {
        const double full_ms = 3 * std::pow(1.1, step);
        SCOPED_TRACE(full_ms);
        pacer_ = {1, Preset::kDefault};
        run(60, full_ms);
        EXPECT_LE(run(3000, full_ms), 2U);
        EXPECT_LE(percentile(95), 1.05 * kTargetMs);
        if (pacer_.quality().scale < 1) {
            EXPECT_GE(percentile(50), 0.64 * kTargetMs) << "quality is thrown away";
        }
    }
}

TEST_F(Pacer, LowersTheResolutionBeforeThePresetAndGivesBothBack) {
    run(100, 30);
    EXPECT_EQ(pacer_.quality().preset, Preset::kDefault);
    EXPECT_NEAR(pacer_.quality().scale, 0.62, 0.06);
    run(100, 90);
    EXPECT_EQ(pacer_.quality().preset, Preset::kLow);
    run(600, 8);
    EXPECT_EQ(pacer_.quality().preset, Preset::kDefault);
    EXPECT_EQ(pacer_.quality().scale, 1);
}

TEST_F(Pacer, IgnoresTwoSlowFrames) {
    run(50, 8);
    EXPECT_EQ(run(2, 200) + run(50, 8), 0U);
}

TEST_F(Pacer, DoesNotChaseALoadThatComesAndGoes) {
    uint32_t late_changes = 0;
    for (int second = 0; second < 60; ++second) {
        const uint32_t changes = run(50, 16) + run(10, 30);
        if (second >= 10) late_changes += changes;
    }
    EXPECT_LE(late_changes, 2U);
}

TEST_F(Pacer, SlowTicksLeaveThePictureItsShare) {
    run(300, 4, 100);
    EXPECT_EQ(pacer_.quality().scale, 1);
}

TEST_F(Pacer, SaysWhenNothingIsLeftToLower) {
    run(100, 2000);
    EXPECT_TRUE(pacer_.quality().too_slow);
    EXPECT_EQ(pacer_.quality().scale, range_.min_scale);
    run(100, 100);
    EXPECT_FALSE(pacer_.quality().too_slow);
}

class Pacing : public test::Studio {
protected:
    static constexpr double kNeverMetMs = 1e-6;
    static constexpr double kAlwaysMetMs = 1e9;

    RenderQuality settled(std::optional<double> scale, std::optional<double> target_ms, Preset preset) {
        renderer_ = must(Renderer::create(device_, {8, 1080, scale, target_ms}));
        shot_.preset = preset;
        for (int frame = 0; frame < 70; ++frame) {
            must(renderer_.draw(world_, shot_));
            must(device_.wait_idle());
        }
        EXPECT_EQ(renderer_.image().height, 1080);
        return renderer_.quality();
    }
};

TEST_F(Pacing, TakesTheDevicesTargetUnlessItHasItsOwn) {
    device_.set_frame_target(kNeverMetMs);
    const RenderQuality lowest = settled({}, {}, Preset::kAuto);
    EXPECT_EQ(lowest.scale, 0.2);
    EXPECT_EQ(lowest.preset, Preset::kLow);
    EXPECT_TRUE(lowest.too_slow);
    const RenderQuality highest = settled({}, kAlwaysMetMs, Preset::kAuto);
    EXPECT_EQ(highest.scale, 1);
    EXPECT_EQ(highest.preset, Preset::kDefault);
    EXPECT_EQ(settled({}, 0, Preset::kLow).scale, 1);
}

TEST_F(Pacing, NeverChangesWhatTheUserGave) {
    EXPECT_EQ(settled(1, kNeverMetMs, Preset::kAuto).scale, 1);
    EXPECT_EQ(settled(0.3, kAlwaysMetMs, Preset::kLow).scale, 0.3);
    EXPECT_EQ(renderer_.quality().preset, Preset::kLow);
    EXPECT_EQ(settled({}, kNeverMetMs, Preset::kDefault).preset, Preset::kDefault);
}

}  // namespace
}  // namespace scree
