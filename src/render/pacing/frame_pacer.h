#pragma once

#include <scree/renderer.h>

#include <cstdint>
#include <deque>

namespace scree {

/// Dynamic resolution: chooses the scale and the preset that hold a frame time. It lowers the resolution
/// first, and the preset only where the picture would get too coarse. Its only input from the GPU is timings.
class FramePacer {
public:
    /// Fractions of the target frame time. The GPU load is kept between kLowLoad and kHighLoad, and a change
    /// aims at kAimedLoad. The rest is headroom for the host and for unusually slow frames.
    static constexpr double kLowLoad = 0.68;
    static constexpr double kAimedLoad = 0.8;
    static constexpr double kHighLoad = 0.9;

    /// What the pacer may choose from. A setting that the user fixed has equal bounds.
    struct Range {
        double target_ms = 0;
        double min_scale = 1;
        double preset_scale = 1;  ///< Where the default preset gives way to the low one.
        double max_scale = 1;
        bool moves_preset = false;
    };

    FramePacer(double scale, Preset preset) : quality_{scale, preset} {}

    /// Reports the GPU times of a frame drawn at quality(): `picture_ms` for rendering, and `frame_ms` for
    /// all GPU work since the previous frame.
    void add(double picture_ms, double frame_ms, const Range& range);

    [[nodiscard]] const RenderQuality& quality() const { return quality_; }
    /// Counts the changes of quality. Frames from before the last one must not be added.
    [[nodiscard]] uint32_t changes() const { return changes_; }

private:
    /// GPU times, as fractions of the target.
    struct Load {
        double picture = 0;
        double others = 0;
        [[nodiscard]] double total() const { return picture + others; }
    };

    [[nodiscard]] Load median_load() const;
    /// The scale at which `load` would reach kAimedLoad, if rendering time were proportional to the pixel
    /// count.
    [[nodiscard]] double scale_for(Load load) const;
    void lower(Load load, const Range& range);
    void raise(Load load, const Range& range);
    void change(double scale, Preset preset);

    RenderQuality quality_;
    std::deque<Load> loads_;    ///< The last few frames since the last change.
    std::deque<Load> medians_;  ///< The median of `loads_` at each frame of the wait before a rise.
    uint32_t changes_ = 0;
    bool warm_ = false;      ///< The first frame after a change clears and compiles, and is not counted.
    bool searching_ = true;  ///< No quality has held yet at this preset, so it may rise without waiting long.
    uint64_t frames_ = 0;
    uint64_t last_rise_ = 0;  ///< The frame of the last rise that has not been taken back, or 0.
    size_t backoff_ = 1;      ///< Multiplies the wait before a rise.
};

}  // namespace scree
