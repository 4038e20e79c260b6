#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "render/pacing/frame_pacer.h"
#include "render/post/picture_buffer.h"

namespace scree {

inline constexpr double kMinRenderScale = 0.1;

/// Chooses each real-time frame's scale and preset from the user's settings, the available memory, and a
/// FramePacer that it feeds with GPU timings.
class QualityControl {
public:
    /// The requested settings, from RendererDesc and Shot.
    struct Wish {
        PixelSize size;
        std::optional<double> scale;
        Preset preset = Preset::kAuto;
        double target_ms = 0;

        friend bool operator==(const Wish&, const Wish&) = default;
    };
    /// The largest scale that the memory has room for at a preset.
    using MaxScale = std::function<Result<double>(Preset)>;

    /// Chooses the next frame's quality. Does not wait for frames in flight.
    [[nodiscard]] Result<RenderQuality> choose(gpu::Context& context, const Wish& wish,
                                               const MaxScale& max_scale);
    /// Notes the batch that holds the frame.
    void submitted(gpu::Serial serial);
    /// The last choice.
    [[nodiscard]] const RenderQuality& quality() const { return quality_; }

private:
    struct Queued {
        gpu::Serial serial;
        uint32_t changes;  ///< FramePacer::changes() when the frame was drawn.
    };

    void restart(bool low_detail, const Wish& wish);
    void read_times(gpu::Context& context, const FramePacer::Range& range, FramePacer& pacer);

    Wish wish_;
    std::optional<FramePacer> pacer_;  ///< None without a target.
    std::deque<Queued> queued_;
    std::optional<double> last_busy_ms_;
    RenderQuality quality_;
};

}  // namespace scree
