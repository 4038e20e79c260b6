#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace scree::gpu {

/// Chooses how many dispatches go into one submission, from the times of the last ones. Drivers reset a GPU
/// that spends about 2 s on one submission, and the desktop may freeze while it runs.
class SubmissionSizer {
public:
    static constexpr double kTargetMs = 50;
    /// Cheap work can turn costly with no warning, as when a world at rest is flooded. This many dispatches
    /// of the heaviest benchmark take under 1 s on a GPU that is 50 times slower than an H100.
    static constexpr uint32_t kMaxDispatches = 64;

    struct Sample {
        uint32_t dispatches = 0;
        double ms = 0;
    };

    [[nodiscard]] uint32_t dispatches() const { return dispatches_; }

    /// Adds the timings of a finished batch's submissions. The size can fall at once, but at most doubles.
    void add(std::span<const Sample> batch) {
        double next = dispatches_;
        // Only a full submission shows that there is time for more.
        for (const Sample& sample : batch) {
            if (sample.dispatches >= dispatches_) next = 2.0 * dispatches_;
        }
        for (const Sample& sample : batch) {
            if (sample.dispatches > 0 && sample.ms > 0)
                next = std::min(next, sample.dispatches * kTargetMs / sample.ms);
        }
        dispatches_ = static_cast<uint32_t>(std::clamp<double>(next, 1, kMaxDispatches));
    }

private:
    uint32_t dispatches_ = 16;
};

}  // namespace scree::gpu
