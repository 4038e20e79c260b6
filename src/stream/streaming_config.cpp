#include <scree/limits.h>

#include <bit>
#include <cmath>

#include "core/text.h"
#include "stream/streamer.h"

namespace scree::stream {

Result<StreamingConfig> StreamingConfig::of(const Land& land, const gpu::Context& context) {
    if (std::isnan(land.view_distance) || land.view_distance < 0 || land.view_distance > kMaxViewDistance) {
        return fail("the view distance must be from 0 to {} cells", kMaxViewDistance);
    }
    constexpr uint64_t kMegabyte = 1'000'000;
    const uint64_t budget = context.budget_bytes();
    const bool software = context.info().software;
    StreamingConfig span{software ? Int3{512, 256, 512} : Int3{1024, 512, 1024}, software ? 512 : 1024,
                         land.view_distance};
    const StreamingConfig whole = span;
    if (budget < (software ? 500 : 1200) * kMegabyte)
        span = {{512, 256, 512}, 512, std::min(land.view_distance, 16384.0)};
    if (budget < 300 * kMegabyte) span = {{256, 256, 256}, 256, std::min(land.view_distance, 8192.0)};
    if (span.view_distance != whole.view_distance || (span.window != whole.window && !land.window)) {
        span.warning =
            fmt::format("the memory budget of {} shortens the view to {:.0f} m", format_bytes(budget),
                        std::max(span.view_distance, span.window.x / 2.0) / 8);
    }
    span.window = land.window.value_or(span.window);
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t side = span.window[axis];
        if (side < 256 || side > 2048 || !std::has_single_bit<uint32_t>(side)) {
            return fail("each side of the window must be 256, 512, 1024 or 2048, not {}", side);
        }
    }
    return span;
}

Box StreamingConfig::window_around(Vec3 point) const {
    Int3 low;
    for (int axis = 0; axis < 3; ++axis) {
        const double reach = kMaxCoordinate - window[axis];
        const double middle = std::isnan(point[axis]) ? 0 : std::clamp(point[axis], -reach, reach);
        low[axis] =
            static_cast<int32_t>(std::floor(middle / kRegionEdge + 0.5)) * kRegionEdge - window[axis] / 2;
    }
    return {low, low + window};
}

}  // namespace scree::stream
