// A round costs a trip to the GPU, and a region only 8 KB, so it pays to ask for far more than is known to be
// needed.
#include "sim/support/region_cache.h"

#include <scree/movers.h>

#include "core/for_each.h"

namespace scree::support {
namespace {

constexpr int kRegionEdge = 32;
/// A part that goes on for more regions than this is held by its length.
constexpr int kReachInRegions = kMaxPosedSide / kRegionEdge + 1;
/// How far to look beside a part that is blocked only ahead, in cells: enough for the crown over a trunk.
constexpr int kSideMargin = 64;
/// A blocked part that is no longer than this will most likely end just past the border of its region.
constexpr int kLargestCrumb = 3;
/// Bounds the time spent on thousands of blocked parts whose surroundings overlap.
constexpr uint64_t kMaxPrefetchProbes = uint64_t{1} << 16;

Box regions_touching(const Box& cells) {
    if (cells.empty()) return {};
    return {{cells.min.x >> 5, cells.min.y >> 5, cells.min.z >> 5},
            {((cells.max.x - 1) >> 5) + 1, ((cells.max.y - 1) >> 5) + 1, ((cells.max.z - 1) >> 5) + 1}};
}

Box with_margin(const Box& box, int margin) {
    return {box.min - Int3{margin, margin, margin}, box.max + Int3{margin, margin, margin}};
}

}  // namespace

RegionCache::RegionCache(const Box& bounds)
    : brick_bounds_(bricks_of(bounds)), region_bounds_(regions_touching(bounds)) {}

BrickRef RegionCache::find(Int3 brick) {
    BrickRef found{nullptr, brick};
    found.region = &regions_[found.region_position()];
    return found;
}

BrickRef RegionCache::neighbor(const BrickRef& from, int face) {
    BrickRef beyond{from.region, from.brick + bitmask::kFaceSteps[face]};
    if (!brick_bounds_.contains(beyond.brick)) return {};
    if (beyond.region_position() == from.region_position()) return beyond;
    Region*& cached = from.region->neighbors[face];
    if (cached == nullptr) cached = &regions_[beyond.region_position()];
    return {cached, beyond.brick};
}

void RegionCache::request(Int3 region) {
    if (round_is_full() || !region_bounds_.contains(region)) return;
    Region& entry = regions_[region];
    if (entry.bricks != nullptr || entry.requested_in_round == round_) return;
    entry.requested_in_round = round_;
    requests_.push_back(region);
}

void RegionCache::prefetch_around_cuts(std::span<const Int3> regions) {
    const size_t needed = requests_.size();
    for (int depth = 1; depth <= kReachInRegions; ++depth) {
        for (const Int3 region : regions) request(region - Int3{0, depth, 0});
    }
    for (const Int3 region : regions) {
        if (round_is_full()) break;
        for_each_in(with_margin({region, region + Int3{1, 1, 1}}, 1), [&](Int3 beside) { request(beside); });
    }
    // Cuts that are scattered so widely take another round anyway, and most of them need none of this.
    if (round_is_full()) requests_.resize(needed);
}

/// Where a part is blocked, this reaches as far as the part can go without being held by its length. The
/// first time, it has only a margin in the other directions; after that, it reaches as far in all.
Box RegionCache::regions_ahead_of(const BlockedPart& part) const {
    Box ahead = with_margin(part.box, kSideMargin);
    for (int face = 0; face < bitmask::kFaces; ++face) {
        if (!was_blocked_before_ && (part.faces >> face & 1) == 0) continue;
        const Int3 shift = bitmask::kFaceSteps[face] * kMaxPosedSide;
        ahead = unite(ahead, {ahead.min + shift, ahead.max + shift});
    }
    const Int3 too_long{kMaxPosedSide + 1, kMaxPosedSide + 1, kMaxPosedSide + 1};
    const Box reach{part.box.max - too_long, part.box.min + too_long};
    return intersect(regions_touching(intersect(ahead, reach)), region_bounds_);
}

void RegionCache::prefetch_around_parts(std::span<const BlockedPart> parts) {
    uint64_t probes = 0;
    for (int distance = 0; distance <= kReachInRegions; ++distance) {
        for (const BlockedPart& part : parts) {
            if (round_is_full() || probes > kMaxPrefetchProbes) break;
            const Int3 size = part.box.size();
            if (std::max({size.x, size.y, size.z}) <= kLargestCrumb) continue;
            const Box found = regions_touching(part.box);
            const Box done = distance == 0 ? Box{} : with_margin(found, distance - 1);
            const Box shell = intersect(with_margin(found, distance), regions_ahead_of(part));
            probes += shell.volume();
            for_each_in(shell, [&](Int3 region) {
                if (!done.contains(region)) request(region);
            });
        }
    }
    was_blocked_before_ = true;
}

std::vector<Int3> RegionCache::take_requests() {
    ++round_;
    return std::exchange(requests_, {});
}

}  // namespace scree::support
