#include "physics/rigid/collision/broad_phase.h"

#include <numeric>

#include "core/work_sharing.h"

namespace scree::physics {
namespace {

/// `others` are sorted, and none begins before `own` does along x.
void sweep_along_x(const SweptBounds& own, std::span<const SweptBounds> others, std::vector<uint64_t>& keys) {
    for (const SweptBounds& other : others) {
        if (other.cells.min.x >= own.cells.max.x) return;
        // Nearly all fail, so one branch is quicker than four.
        const int64_t gap_y = int64_t{std::max(own.cells.min.y, other.cells.min.y)} -
                              std::min(own.cells.max.y, other.cells.max.y);
        const int64_t gap_z = int64_t{std::max(own.cells.min.z, other.cells.min.z)} -
                              std::min(own.cells.max.z, other.cells.max.z);
        if ((gap_y & gap_z) >= 0) continue;
        const Vec3 apart = own.center - other.center;
        const double reach = own.radius + other.radius;
        if (dot(apart, apart) >= reach * reach) continue;
        const bool is_smaller = std::pair(own.volume, own.body) < std::pair(other.volume, other.body);
        keys.push_back(is_smaller ? pair_key(own.body, other.body) : pair_key(other.body, own.body));
    }
}

}  // namespace

void find_overlaps(std::span<SweptBounds> moving, std::span<SweptBounds> still, size_t threads,
                   std::vector<uint64_t>& keys) {
    constexpr size_t kBoundsPerChunk = 32;
    const auto start_of = [](const SweptBounds& bounds) { return bounds.cells.min.x; };
    std::ranges::sort(moving, {}, start_of);
    std::ranges::sort(still, {}, start_of);
    const size_t count = moving.size() + still.size();
    std::vector<std::vector<uint64_t>> found(chunk_count(count, kBoundsPerChunk));
    for_each_chunk(count, kBoundsPerChunk, threads, [&](size_t chunk, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            if (i < moving.size()) {
                const auto later = std::ranges::lower_bound(still, start_of(moving[i]), {}, start_of);
                sweep_along_x(moving[i], moving.subspan(i + 1), found[chunk]);
                sweep_along_x(moving[i], {later, still.end()}, found[chunk]);
            } else {
                const SweptBounds& own = still[i - moving.size()];
                const auto later = std::ranges::upper_bound(moving, start_of(own), {}, start_of);
                sweep_along_x(own, {later, moving.end()}, found[chunk]);
            }
        }
    });
    for (const std::vector<uint64_t>& some : found) keys.insert(keys.end(), some.begin(), some.end());
}

void sort_by_word(std::vector<uint64_t>& keys, int shift, size_t limit) {
    std::vector<uint32_t> next(limit);
    for (const uint64_t key : keys) ++next[static_cast<uint32_t>(key >> shift)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const uint64_t key : std::vector(keys)) keys[next[static_cast<uint32_t>(key >> shift)]++] = key;
}

}  // namespace scree::physics
