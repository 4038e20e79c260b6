// A scan in a world, whose (x, y, z) is the patient's (left, up, front).
#pragma once

#include <scree/scan.h>

namespace scree {

inline Vec3 head_up(Vec3 lps) { return {lps.x, lps.z, -lps.y}; }
inline Vec3 to_lps(Vec3 ours) { return {ours.x, -ours.z, ours.y}; }

/// The box around a scan, head up. Each sample reaches half a step to either side.
struct ScanExtent {
    Vec3 low{INFINITY, INFINITY, INFINITY};
    Vec3 high = -low;

    explicit ScanExtent(const Scan& scan) {
        std::vector<Vec3> origins = scan.slice_origins;
        origins.push_back(scan.slice_origins.front() - scan.z_step * 0.5);
        origins.push_back(scan.slice_origins.back() + scan.z_step * 0.5);
        for (const Vec3 origin : origins) {
            for (const double i : {-0.5, scan.dims.x - 0.5}) {
                for (const double j : {-0.5, scan.dims.y - 0.5}) {
                    const Vec3 corner = head_up(origin + scan.x_step * i + scan.y_step * j);
                    low = min(low, corner);
                    high = max(high, corner);
                }
            }
        }
    }

    [[nodiscard]] double longest() const {
        return std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    }
};

}  // namespace scree
