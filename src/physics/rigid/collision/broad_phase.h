#pragma once

#include <span>
#include <vector>

#include "physics/rigid/float_math.h"

namespace scree::physics {

/// All that a body may touch in this tick: what is in both a box and a sphere.
struct SweptBounds {
    Box cells;
    int32_t body = 0;
    float radius = 0;
    Vec3 center;
    double volume = 0;  ///< Of the body.
};

/// Sorts as ContactCache::awake does.
constexpr uint64_t pair_key(int32_t a, int32_t b) {
    return static_cast<uint64_t>(a) << 32 | static_cast<uint32_t>(b + 1);
}
constexpr ContactPair pair_of_key(uint64_t key) {
    return {.a = static_cast<int32_t>(key >> 32), .b = static_cast<int32_t>(key & 0xffffffff) - 1};
}

/// Sweep and prune: appends the key of each pair that overlaps, unless both are `still`. It sorts both lists.
void find_overlaps(std::span<SweptBounds> moving, std::span<SweptBounds> still, size_t threads,
                   std::vector<uint64_t>& keys);

/// A stable counting sort by the 32 bits at `shift`, which are below `limit`.
void sort_by_word(std::vector<uint64_t>& keys, int shift, size_t limit);

}  // namespace scree::physics
