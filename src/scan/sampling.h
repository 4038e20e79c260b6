// Reading a scan between its samples, on the host.
#pragma once

#include <scree/scan.h>

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace scree {

/// Finds the samples around a place, whatever the slices' shear and spacing.
class Locator {
public:
    explicit Locator(const Scan& scan) : dims_(scan.dims) {
        Vec3 normal = normalize(cross(scan.x_step, scan.y_step));
        if (dot(normal, scan.z_step) < 0) normal = -normal;
        const double area = dot(cross(scan.x_step, scan.y_step), normal);
        rows_ = {cross(scan.y_step, normal) * (1 / area), cross(normal, scan.x_step) * (1 / area), normal};
        const Vec3 half = flat(scan.z_step * 0.5);
        origins_.push_back(flat(scan.slice_origins.front()) - half);
        for (const Vec3 origin : scan.slice_origins) origins_.push_back(flat(origin));
        origins_.push_back(origins_.back() + half);
    }

    /// A vector as steps along x and y, and millimeters across the slices.
    [[nodiscard]] Vec3 flat(Vec3 lps) const {
        return {dot(rows_[0], lps), dot(rows_[1], lps), dot(rows_[2], lps)};
    }

    /// The indices at a flat point, or none outside the scan. `slice` carries the search from call to call.
    [[nodiscard]] std::optional<Vec3> indices(Vec3 point, size_t& slice) const {
        if (point.z < origins_.front().z || point.z >= origins_.back().z) return std::nullopt;
        while (point.z < origins_[slice].z) --slice;
        while (point.z >= origins_[slice + 1].z) ++slice;
        const Vec3 step = origins_[slice + 1] - origins_[slice];
        const double share = (point.z - origins_[slice].z) / step.z;
        Vec3 index = point - origins_[slice] - step * share;
        if (index.x < -0.5 || index.y < -0.5 || index.x > dims_.x - 0.5 || index.y > dims_.y - 0.5) {
            return std::nullopt;
        }
        index.z = static_cast<double>(slice) - 1 + share;
        return min(max(index, Vec3{}), to_vec3(dims_ - Int3{1, 1, 1}));
    }

private:
    Int3 dims_;
    std::array<Vec3, 3> rows_;
    std::vector<Vec3> origins_;  ///< Flat, with the scan's two ends before and after those of the slices.
};

/// Trilinear. A sample of almost no weight is left out, so that a cell on a sample gets exactly its value.
/// `missing` stands in for NaN, as it does in the mesher.
template <class T>
double interpolate(const T* samples, Int3 dims, Vec3 index, double missing) {
    constexpr double kNegligible = 1e-4;
    const auto along = [&](double position, size_t stride, const T* start, auto value) {
        const auto whole = static_cast<ptrdiff_t>(position + kNegligible);
        const double share = position - static_cast<double>(whole);
        const T* first = start + whole * stride;
        const double lower = value(first);
        return share < kNegligible ? lower : lower + (value(first + stride) - lower) * share;
    };
    return along(index.z, static_cast<size_t>(dims.x) * dims.y, samples, [&](const T* slice) {
        return along(index.y, dims.x, slice, [&](const T* row) {
            return along(index.x, 1, row, [&](const T* one) { return std::isnan(*one) ? missing : *one; });
        });
    });
}

}  // namespace scree
