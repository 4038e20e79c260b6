#include "sandbox/frame_profiler.h"

#include <algorithm>

namespace scree::sandbox {
namespace {

constexpr double kPeriodSeconds = 0.5;
// Ticks may always have this much of a frame: half of one at 60 Hz.
constexpr double kMinTickMs = 8;

}  // namespace

void FrameProfiler::add(const std::vector<PassTime>& passes, int ticks) {
    for (const PassTime& pass : passes) {
        auto sum = std::ranges::find(sums_, pass.name, &PassTime::name);
        if (sum == sums_.end()) sum = sums_.insert(sum, {pass.name});
        sum->ms += pass.ms;
    }
    ++frames_;
    ticks_ += ticks;
    const auto now = std::chrono::steady_clock::now();
    const double seconds = std::chrono::duration<double>(now - period_start_).count();
    if (seconds < kPeriodSeconds) return;
    close_period(seconds);
    period_start_ = now;
}

void FrameProfiler::close_period(double seconds) {
    double tick_ms = 0;
    double other_ms = 0;
    averages_.clear();
    for (PassTime& sum : sums_) {
        (sum.name == "tick" ? tick_ms : other_ms) += sum.ms;
        averages_.push_back({sum.name, sum.ms / frames_});
        sum.ms = 0;
    }
    if (ticks_ > 0) {
        const double allowed_ms = std::max(other_ms / frames_ / 2, kMinTickMs);
        const double fit = tick_ms > 0 ? allowed_ms * ticks_ / tick_ms : kMaxTicksPerFrame;
        affordable_ticks_ = static_cast<int>(std::clamp<double>(fit, 1, kMaxTicksPerFrame));
    }
    frames_per_second_ = frames_ / seconds;
    ticks_per_second_ = ticks_ / seconds;
    frames_ = 0;
    ticks_ = 0;
}

}  // namespace scree::sandbox
