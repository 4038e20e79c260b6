// Small scans of known fields.
#pragma once

#include <scree/scan.h>

#include "core/for_each.h"

namespace scree::test {

inline Vec3 place_of(const Scan& scan, Int3 at) {
    return scan.slice_origins[at.z] + scan.x_step * at.x + scan.y_step * at.y;
}

inline Scan upright(Int3 dims) {
    Scan scan{.dims = dims};
    for (int slice = 0; slice < dims.z; ++slice) scan.slice_origins.push_back(scan.z_step * slice);
    return scan;
}

/// Sheared, left-handed, unevenly sliced, and far from the origin.
inline Scan crooked(Int3 dims) {
    Scan scan{.dims = dims, .x_step = {-0.5, 0.1, 0}, .y_step = {0.1, 0.8, 0.2}, .z_step = {0, 0.4, 1}};
    for (int slice = 0; slice < dims.z; ++slice) {
        scan.slice_origins.push_back(Vec3{200, -300, 1500} + scan.z_step * (slice + 0.3 * (slice % 3)));
    }
    return scan;
}

template <class T, class Field>
Scan filled(Scan scan, Field field) {
    std::vector<T> samples;
    for_each_in({{}, scan.dims},
                [&](Int3 at) { samples.push_back(static_cast<T>(field(place_of(scan, at)))); });
    scan.samples = std::move(samples);
    return scan;
}

}  // namespace scree::test
