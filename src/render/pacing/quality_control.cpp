#include "render/pacing/quality_control.h"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

/// With fewer rows of rays than this, a picture is of no use at any frame rate.
constexpr double kMinRows = 216;
/// Below about this many, the low preset at a higher resolution looks better than the default one.
constexpr double kPresetRows = 540;
/// The first frames are drawn before anything is known of the GPU's speed.
constexpr double kFirstPixels = 1920 * 1080;

FramePacer::Range range_for(const QualityControl::Wish& wish, double max_scale) {
    FramePacer::Range range{.target_ms = wish.target_ms, .moves_preset = wish.preset == Preset::kAuto};
    range.max_scale = wish.scale.value_or(max_scale);
    range.min_scale =
        wish.scale.value_or(std::clamp(kMinRows / wish.size.height, kMinRenderScale, max_scale));
    range.preset_scale =
        std::clamp(std::clamp(kPresetRows / wish.size.height, 0.25, 0.75), range.min_scale, range.max_scale);
    return range;
}

}  // namespace

void QualityControl::restart(bool low_detail, const Wish& wish) {
    const auto pixels = static_cast<double>(wish.size.pixels());
    RenderQuality first{low_detail ? kMinRenderScale : std::sqrt(kFirstPixels / pixels),
                        low_detail ? Preset::kLow : Preset::kDefault};
    // A window that is resized, or gets another target, goes on with the number of rays that it had.
    if (pacer_)
        first = {quality_.scale * std::sqrt(static_cast<double>(wish_.size.pixels()) / pixels),
                 quality_.preset};
    if (wish.preset != Preset::kAuto) first.preset = wish.preset;
    if (wish.preset == Preset::kAuto && first.preset == Preset::kHigh) first.preset = Preset::kDefault;
    const FramePacer::Range range = range_for(wish, 1);
    pacer_.emplace(std::clamp(first.scale, range.min_scale, range.max_scale), first.preset);
    queued_.clear();
}

void QualityControl::read_times(gpu::Context& context, const FramePacer::Range& range, FramePacer& pacer) {
    const uint32_t changes = pacer.changes();
    for (; !queued_.empty() && context.done(queued_.front().serial); queued_.pop_front()) {
        const std::optional<gpu::BatchTime> time = context.time_of(queued_.front().serial);
        if (time && queued_.front().changes == changes && pacer.changes() == changes)
            pacer.add(time->ms, last_busy_ms_ ? time->busy_ms - *last_busy_ms_ : time->ms, range);
        last_busy_ms_ = time ? std::optional(time->busy_ms) : std::nullopt;
    }
}

Result<RenderQuality> QualityControl::choose(gpu::Context& context, const Wish& wish,
                                             const MaxScale& max_scale) {
    if (wish.target_ms <= 0) {
        pacer_.reset();
    } else if (!pacer_ || wish != wish_) {
        restart(context.low_detail(), wish);
    }
    wish_ = wish;
    quality_ = {1, wish.preset == Preset::kAuto ? Preset::kDefault : wish.preset};
    if (pacer_) {
        FramePacer& pacer = *pacer_;
        SCREE_ASSIGN(const double largest, max_scale(pacer.quality().preset));
        read_times(context, range_for(wish, largest), pacer);
        quality_ = pacer.quality();
    }
    SCREE_ASSIGN(const double largest, max_scale(quality_.preset));
    quality_.scale = wish.scale.value_or(std::min(quality_.scale, largest));
    return quality_;
}

void QualityControl::submitted(gpu::Serial serial) {
    if (pacer_) queued_.push_back({serial, pacer_->changes()});
}

}  // namespace scree
