#include "scan/thinning.h"

#include "core/for_each.h"

namespace scree {
namespace {

Box kept_samples(Int3 dims, Int3 strides) {
    Box kept;
    for (int axis = 0; axis < 3; ++axis) kept.max[axis] = (dims[axis] - 1) / strides[axis] + 1;
    return kept;
}

}  // namespace

Int3 strides_to_fit(const Scan& scan, uint64_t max_samples) {
    const Vec3 spacing{length(scan.x_step), length(scan.y_step), length(scan.z_step)};
    Int3 strides{1, 1, 1};
    while (kept_samples(scan.dims, strides).volume() > max_samples) {
        int finest = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (strides[axis] + 1 >= scan.dims[axis]) continue;
            if (finest < 0 || spacing[axis] * strides[axis] < spacing[finest] * strides[finest])
                finest = axis;
        }
        if (finest < 0) break;
        ++strides[finest];
    }
    return strides;
}

Scan thinned(const Scan& scan, Int3 strides) {
    const Box kept = kept_samples(scan.dims, strides);
    Scan thin{.dims = kept.max,
              .slope = scan.slope,
              .intercept = scan.intercept,
              .min = scan.min,
              .max = scan.max,
              .x_step = scan.x_step * strides.x,
              .y_step = scan.y_step * strides.y,
              .z_step = scan.z_step * strides.z};
    for (int slice = 0; slice < scan.dims.z; slice += strides.z) {
        thin.slice_origins.push_back(scan.slice_origins[slice]);
    }
    const auto pick = [&]<class T>(const std::vector<T>& all) {
        std::vector<T>& some = thin.samples.emplace<std::vector<T>>();
        some.reserve(kept.volume());
        for_each_in(kept, [&](Int3 at) {
            const int64_t row = at.y * strides.y + int64_t{scan.dims.y} * at.z * strides.z;
            some.push_back(all[at.x * strides.x + scan.dims.x * row]);
        });
    };
    std::visit(pick, scan.samples);
    return thin;
}

}  // namespace scree
