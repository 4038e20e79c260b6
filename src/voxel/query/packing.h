// Converts between the public query types and the structs that kernels read and write.
#pragma once

#include <scree/world.h>

#include <optional>

#include "voxel/query/query_args.h"

namespace scree {

MaterialBits pack_materials(const MaterialSet& set);
inline bool holds_material(const MaterialBits& bits, MaterialId id) {
    return (bits.words[id >> 5] >> (id & 31) & 1) != 0;
}

struct ClippedRay {
    PackedRay packed;
    double skipped = 0;  ///< How far the origin was moved along the ray.
};

/// Moves a distant origin up to just outside `bounds`, in doubles.
Result<ClippedRay> clip_ray(const Ray& ray, const Box& bounds);

std::optional<Hit> unpack_hit(const PackedHit& hit, double skipped);

/// Element `index` of an array of 64-bit sums that atomic_add_wide wrote.
inline uint64_t wide_number(const uint32_t* words, size_t index) {
    return words[2 * index] | uint64_t{words[2 * index + 1]} << 32;
}

}  // namespace scree
