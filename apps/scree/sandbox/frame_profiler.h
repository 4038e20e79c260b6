#pragma once

#include <scree/app.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace scree::sandbox {

/// Averages where the GPU's time goes, and from that decides how many ticks a frame can afford.
class FrameProfiler {
public:
    /// Call it once a frame, with the passes that have finished and the ticks that were queued.
    void add(const std::vector<PassTime>& passes, int ticks);

    /// Ticks may take half as long as the picture does. A frame can always afford one.
    [[nodiscard]] int affordable_ticks() const { return affordable_ticks_; }

    /// Each pass's time in a frame, in the order in which they were first seen.
    [[nodiscard]] const std::vector<PassTime>& passes() const { return averages_; }
    [[nodiscard]] double frames_per_second() const { return frames_per_second_; }
    [[nodiscard]] double ticks_per_second() const { return ticks_per_second_; }

private:
    void close_period(double seconds);

    std::chrono::steady_clock::time_point period_start_ = std::chrono::steady_clock::now();
    std::vector<PassTime> sums_;
    int frames_ = 0;
    int ticks_ = 0;

    std::vector<PassTime> averages_;
    double frames_per_second_ = 0;
    double ticks_per_second_ = 0;
    int affordable_ticks_ = 1;
};

}  // namespace scree::sandbox
