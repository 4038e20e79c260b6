#pragma once

#include <scree/app.h>

#include <algorithm>

namespace scree::app {

/// Turns the lengths of frames into whole ticks.
class TickClock {
public:
    /// Sets the frame's seconds and ticks.
    void advance(double seconds, Frame& frame) {
        const double ticks = std::clamp<double>(seconds * kTicksPerSecond, 0, kMaxTicksPerFrame);
        owed_ += ticks;
        frame.seconds = ticks / kTicksPerSecond;
        frame.ticks = static_cast<int>(owed_);
        // On a 60 Hz display, jitter around a whole number would give frames of 0 and 2 ticks. So a frame of
        // about one tick gets exactly one, as long as the clock stays within a tick of real time.
        if (ticks > 0.75 && ticks < 1.25 && owed_ > 0.5 && owed_ < 2.5) frame.ticks = 1;
        frame.ticks = std::min(frame.ticks, kMaxTicksPerFrame);
        owed_ -= frame.ticks;
    }

private:
    double owed_ = 0;
};

}  // namespace scree::app
