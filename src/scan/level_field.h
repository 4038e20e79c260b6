// What the functions that derive one scan from another share.
#pragma once

#include <scree/scan.h>

#include <cmath>
#include <limits>
#include <new>

#include "core/for_each.h"
#include "core/parallel.h"
#include "core/try.h"

namespace scree {

/// The index in Scan::samples.
inline size_t sample_index(Int3 dims, Int3 at) {
    return at.x + static_cast<size_t>(dims.x) * (at.y + static_cast<size_t>(dims.y) * at.z);
}

/// Reads a scan's values. "No data" is NaN.
template <class T>
struct ScanValues {
    const Scan& scan;
    const T* samples;

    /// The value at `at`, less `level`. A tiny difference keeps its sign.
    double operator()(Int3 at, double level = 0) const {
        const T sample = samples[sample_index(scan.dims, at)];
        if constexpr (std::is_integral_v<T>) {
            if (sample == scan.no_data) return NAN;
        }
        return scan.slope * sample + (scan.intercept - level);
    }
};

/// Returns `derive(ScanValues)`, or an error if memory runs out.
template <class Derive>
Result<Scan> with_values(const Scan& scan, Derive derive) {
    try {
        return std::visit(
            [&]<class T>(const std::vector<T>& all) { return derive(ScanValues<T>{scan, all.data()}); },
            scan.samples);
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough free memory to work on the scan", ErrorCode::kOutOfMemory};
    }
}

struct FieldSample {
    bool inside = false;
    double height = 0;  ///< Above the level, or NaN for "no data".
};

/// A scan of floats in the place of `scan`. Exactly the samples for which `sample_at(Int3)` says `inside` are
/// above `level`, however the floats round.
template <class SampleAt>
Scan level_field(const Scan& scan, double level, SampleAt sample_at) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    // Heights are stored, so the level is the sample 0, where floats are finest.
    constexpr double kLeastInside = 1e-30;
    Scan field{.dims = scan.dims,
               .intercept = level,
               .min = level,
               .max = level,
               .x_step = scan.x_step,
               .y_step = scan.y_step,
               .slice_origins = scan.slice_origins,
               .z_step = scan.z_step};
    auto& heights = field.samples.emplace<std::vector<float>>(Box{{}, scan.dims}.volume());
    in_parallel(scan.dims.z, [&](size_t slice) {
        const auto z = static_cast<int32_t>(slice);
        for_each_in({{0, 0, z}, {scan.dims.x, scan.dims.y, z + 1}}, [&](Int3 at) {
            const auto [inside, height] = sample_at(at);
            heights[sample_index(scan.dims, at)] = static_cast<float>(
                inside ? std::clamp(height, kLeastInside, kLargest) : std::clamp(height, -kLargest, 0.0));
        });
    });
    for (const float height : heights) {
        field.min = std::min(field.min, level + height);
        field.max = std::max(field.max, level + height);
    }
    return field;
}

}  // namespace scree
