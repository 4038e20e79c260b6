#include "render/pacing/frame_pacer.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace scree {
namespace {

/// Lowering quality is decided by the median of this many frames, so one or two slow ones change nothing.
constexpr size_t kFramesToFall = 5;
constexpr size_t kFramesWhileSearching = 2;
constexpr double kMsToRise = 500;
constexpr size_t kMaxBackoff = 32;
/// A smaller change of scale is not worth making.
constexpr double kMinScaleStep = 1.03;
constexpr double kMaxScaleStep = 1.5;
/// If ticks take more than this fraction of a frame, the frame slows down; quality is not lowered further to
/// make up for them.
constexpr double kMaxOthersLoad = 0.5;
/// The default preset costs at most about this many times the low one,
constexpr double kPresetCostRatio = 4;
/// and about this share of a frame at full resolution does not depend on the scale.
constexpr double kFixedCostShare = 0.3;

size_t frames_to_rise(double target_ms) {
    return static_cast<size_t>(std::clamp(kMsToRise / target_ms, 10.0, 120.0));
}

}  // namespace

void FramePacer::add(double picture_ms, double frame_ms, const Range& range) {
    ++frames_;
    if (const double allowed = std::clamp(quality_.scale, range.min_scale, range.max_scale);
        allowed != quality_.scale) {
        change(allowed, quality_.preset);
        return;
    }
    if (!std::exchange(warm_, true)) return;
    loads_.push_back({std::max(picture_ms / range.target_ms, 1e-6),
                      std::clamp((frame_ms - picture_ms) / range.target_ms, 0.0, kMaxOthersLoad)});
    if (loads_.size() > kFramesToFall) loads_.pop_front();

    // Far over the target, three frames tell enough, and waiting for more would take long.
    if (loads_.size() < 3) return;
    const Load recent = median_load();
    if (loads_.size() < kFramesToFall && recent.total() < 1.5) return;
    quality_.too_slow = false;
    if (recent.total() > kHighLoad) {
        medians_.clear();
        lower(recent, range);
        return;
    }

    // Raising quality is judged by the worst load during the wait, since that load would lower it again.
    const size_t wait = searching_ ? kFramesWhileSearching : frames_to_rise(range.target_ms) * backoff_;
    medians_.push_back(recent);
    while (medians_.size() > wait) medians_.pop_front();
    if (medians_.size() < wait) return;
    const uint32_t before = changes_;
    if (const Load worst = std::ranges::max(medians_, {}, &Load::total); worst.total() < kLowLoad)
        raise(worst, range);
    if (changes_ == before) searching_ = false;
}

FramePacer::Load FramePacer::median_load() const {
    std::vector<Load> sorted(loads_.begin(), loads_.end());
    std::ranges::sort(sorted, {}, &Load::total);
    return sorted[sorted.size() / 2];
}

// Part of a picture's time is independent of the scale, so this estimate undershoots in both directions. The
// scale therefore converges from one side without overshooting.
double FramePacer::scale_for(Load load) const {
    return quality_.scale * std::sqrt((kAimedLoad - load.others) / load.picture);
}

void FramePacer::lower(Load load, const Range& range) {
    const bool has_lower_preset = range.moves_preset && quality_.preset != Preset::kLow;
    const double floor = has_lower_preset ? range.preset_scale : range.min_scale;
    if (quality_.scale > floor) {
        change(std::max(std::min(scale_for(load), quality_.scale / kMinScaleStep), floor), quality_.preset);
    } else if (has_lower_preset) {
        change(quality_.scale, Preset::kLow);
        searching_ = true;
    } else {
        quality_.too_slow = load.total() > 1;
        return;
    }
    // Exponential backoff: each rise that is soon reverted doubles the wait for the next, which stops
    // oscillation.
    const uint64_t soon = 4 * frames_to_rise(range.target_ms) * backoff_;
    if (last_rise_ != 0) backoff_ = frames_ - last_rise_ < soon ? std::min(2 * backoff_, kMaxBackoff) : 1;
    last_rise_ = 0;
}

void FramePacer::raise(Load load, const Range& range) {
    const double area = std::pow(range.preset_scale / quality_.scale, 2);
    const double at_default =
        load.picture * kPresetCostRatio * (kFixedCostShare + (1 - kFixedCostShare) * area);
    const double scale = std::min({scale_for(load), quality_.scale * kMaxScaleStep, range.max_scale});
    const bool promotes = range.moves_preset && quality_.preset == Preset::kLow && !searching_ &&
                          at_default + load.others < kAimedLoad;
    if (promotes) {
        change(range.preset_scale, Preset::kDefault);
        searching_ = true;
    } else if (scale > quality_.scale &&
               (scale >= quality_.scale * kMinScaleStep || scale == range.max_scale)) {
        change(scale, quality_.preset);
    } else {
        return;
    }
    last_rise_ = frames_;
}

void FramePacer::change(double scale, Preset preset) {
    quality_ = {scale, preset};
    loads_.clear();
    medians_.clear();
    warm_ = false;
    ++changes_;
}

}  // namespace scree
