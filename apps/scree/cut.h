// The clipping plane of a scan, as the command line and the viewer name it.
#pragma once

#include <scree/geometry.h>

#include <array>
#include <string_view>

namespace scree::cli {

struct ScanSide {
    std::string_view name;  ///< Left and right are the patient's.
    Vec3 outward;           ///< In a ScanView's world.
};

inline constexpr std::array<ScanSide, 6> kScanSides{{{"left", {1, 0, 0}},
                                                     {"right", {-1, 0, 0}},
                                                     {"front", {0, 0, 1}},
                                                     {"back", {0, 0, -1}},
                                                     {"top", {0, 1, 0}},
                                                     {"bottom", {0, -1, 0}}}};

struct Cut {
    size_t side = 0;     ///< Index into kScanSides of the side that is cut away.
    double share = 0.5;  ///< The fraction of the scan that is cut away.

    friend bool operator==(const Cut&, const Cut&) = default;
    [[nodiscard]] Vec3 outward() const { return kScanSides.at(side).outward; }
    /// Its plane in the box from `low` to `high`.
    [[nodiscard]] Plane plane(Vec3 low, Vec3 high) const {
        const auto [lowest, highest] = std::minmax({dot(outward(), low), dot(outward(), high)});
        return {outward(), std::lerp(highest, lowest, share)};
    }
};

}  // namespace scree::cli
