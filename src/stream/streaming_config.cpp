#include "stream/streaming_config.h"

#include <scree/limits.h>

#include <bit>
#include <cmath>

#include "core/text.h"
#include "core/try.h"

namespace scree::stream {

Result<StreamingConfig> StreamingConfig::of(const Land& land, const gpu::Context& context) {
    if (std::isnan(land.view_distance) || land.view_distance < 0 || land.view_distance > kMaxViewDistance) {
        return fail("the view distance must be from 0 to {} cells", kMaxViewDistance);
    }
    constexpr uint64_t kMegabyte = 1'000'000;
    const uint64_t budget = context.budget_bytes();
    StreamingConfig config{land.window.value_or(kDefaultWindow), context.low_detail() ? 512 : 1024,
                           land.view_distance};
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t side = config.window[axis];
        if (side < 256 || side > 2048 || !std::has_single_bit<uint32_t>(side)) {
            return fail("each side of the window must be 256, 512, 1024 or 2048, not {}", side);
        }
    }
    if (budget < (context.low_detail() ? 500 : 1200) * kMegabyte)
        config = {config.window, 512, std::min(land.view_distance, 16384.0)};
    if (budget < 300 * kMegabyte) config = {config.window, 256, std::min(land.view_distance, 8192.0)};
    if (config.view_distance != land.view_distance) {
        config.warning = fmt::format("the memory budget of {} shortens the view to {:.0f} m",
                                     format_bytes(budget), config.view_distance / 8);
    }
    return config;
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
