#include "voxel/query/packing.h"

#include <cmath>

#include "core/try.h"

namespace scree {

MaterialBits pack_materials(const MaterialSet& set) {
    MaterialBits bits{};
    for (int id = 0; id < kMaterialIdCount; ++id) {
        if (set.contains(static_cast<MaterialId>(id))) bits.words[id / 32] |= 1U << id % 32;
    }
    return bits;
}

Result<ClippedRay> clip_ray(const Ray& ray, const Box& bounds) {
    if (!is_finite(ray.origin) || !is_finite(ray.direction) || ray.direction == Vec3{} ||
        std::isnan(ray.max_distance)) {
        return fail("a ray needs a finite origin, a finite direction other than 0, and a max_distance");
    }
    const Vec3 direction = normalize(ray.direction);
    const Vec3 low = to_vec3(bounds.min) - Vec3{1, 1, 1};
    const Vec3 high = to_vec3(bounds.max) + Vec3{1, 1, 1};
    double enters = 0;
    double leaves = ray.max_distance;
    for (int axis = 0; axis < 3; ++axis) {
        const double to_low = low[axis] - ray.origin[axis];
        const double to_high = high[axis] - ray.origin[axis];
        if (direction[axis] != 0) {
            enters = std::max(enters, std::min(to_low / direction[axis], to_high / direction[axis]));
            leaves = std::min(leaves, std::max(to_low / direction[axis], to_high / direction[axis]));
        } else if (to_low > 0 || to_high < 0) {
            leaves = -1;
        }
    }
    if (!(enters <= leaves) || std::isinf(enters)) {
        return ClippedRay{{.cell = bounds.min, .direction = {0, 1, 0}, .limit = -1}};
    }

    ClippedRay clipped{{.direction = to_floats(direction)}, enters};
    // The tracer's limit is excluded, and a hit at max_distance counts.
    clipped.packed.limit = std::nextafter(static_cast<float>(leaves - enters), INFINITY);
    const Vec3 origin = min(max(ray.origin + direction * enters, low), high);
    for (int axis = 0; axis < 3; ++axis) {
        const double cell = std::floor(origin[axis]);
        clipped.packed.cell[axis] = static_cast<int32_t>(cell);
        clipped.packed.offset[axis] =
            std::min(static_cast<float>(origin[axis] - cell), std::nextafter(1.F, 0.F));
    }
    return clipped;
}

std::optional<Hit> unpack_hit(const PackedHit& hit, double skipped) {
    if (hit.value == 0) return std::nullopt;
    return Hit{hit.cell, hit.normal, skipped + hit.t, Cell{hit.value}.material()};
}

}  // namespace scree
