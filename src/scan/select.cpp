// Turns a choice of samples into a scan that marching cubes can mesh at one level.
#include <scree/scan_tools.h>

#include "core/for_each.h"
#include "core/parallel.h"
#include "core/try.h"
#include "scan/level_field.h"
#include "scan/volume.h"

namespace scree {
namespace {

/// How far the value at `at` lies inside the range; below 0 outside it. Beside the surface it is measured
/// from the end that the surface crosses there, so that interpolation finds the same point as in the scan
/// itself.
template <class Values>
double depth_in_range(const Values& values, Int3 at, double low, double high) {
    const double value = values(at);
    const double nearest = std::min(value - low, high - value);
    if (nearest <= 0 || std::isnan(value)) return nearest;
    bool meets_low = false;
    bool meets_high = false;
    for (int side = 0; side < 6; ++side) {
        Int3 next = at;
        next[side / 2] += side % 2 * 2 - 1;
        if (!Box{{}, values.scan.dims}.contains(next)) continue;
        meets_low = meets_low || values(next) <= low;
        meets_high = meets_high || values(next) > high;
    }
    if (meets_low == meets_high) return nearest;
    return meets_low ? value - low : high - value;
}

template <class Values>
Scan crop_to_label(const Values& values, int64_t label) {
    const Scan& scan = values.scan;
    const auto has_label = [&](Int3 at) { return std::abs(values(at) - static_cast<double>(label)) < 0.5; };
    std::vector<Box> boxes(scan.dims.z);
    in_parallel(boxes.size(), [&](size_t slice) {
        const auto z = static_cast<int32_t>(slice);
        for_each_in({{0, 0, z}, {scan.dims.x, scan.dims.y, z + 1}}, [&](Int3 at) {
            if (has_label(at)) boxes[slice] = unite(boxes[slice], {at, at + Int3{1, 1, 1}});
        });
    });
    Box box;
    for (const Box& part : boxes) box = unite(box, part);
    // Normals read two samples beyond the label.
    const Int3 margin{2, 2, 2};
    box = intersect({box.min - margin, box.max + margin}, {{}, scan.dims});

    Scan mask{
        .dims = box.size(), .max = 1, .x_step = scan.x_step, .y_step = scan.y_step, .z_step = scan.z_step};
    for (int32_t z = box.min.z; z < box.max.z; ++z)
        mask.slice_origins.push_back(scan.slice_origins[z] + scan.x_step * box.min.x +
                                     scan.y_step * box.min.y);
    auto& samples = mask.samples.emplace<std::vector<uint8_t>>();
    samples.reserve(box.volume());
    for_each_in(box, [&](Int3 at) { samples.push_back(has_label(at) ? 1 : 0); });
    return mask;
}

}  // namespace

Result<Scan> select_range(const Scan& scan, double low, double high) {
    SCREE_TRY(check_scan(scan));
    if (!std::isfinite(high - low) || high <= low) return fail("a range needs a high end above its low end");
    return with_values(scan, [&](const auto& values) {
        return level_field(scan, low, [&](Int3 at) {
            const double value = values(at);
            return FieldSample{value > low && value <= high, depth_in_range(values, at, low, high)};
        });
    });
}

Result<Scan> select_label(const Scan& scan, int64_t label) {
    SCREE_TRY(check_scan(scan));
    if (std::ranges::find(scan.labels, label, &ScanLabel::value) == scan.labels.end())
        return fail("it has no label {}", label);
    return with_values(scan, [&](const auto& values) { return crop_to_label(values, label); });
}

}  // namespace scree
