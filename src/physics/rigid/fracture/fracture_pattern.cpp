#include "physics/rigid/fracture/fracture_pattern.h"

#include <cassert>
#include <limits>

#include "core/hash.h"

namespace scree::physics {
namespace {

/// The most by which the noise moves a cell along one axis.
constexpr int kMaxCrackWarp = 3;
/// Candidates for each evenly spread site, in Mitchell's best-candidate sampling.
constexpr int kSpreadCandidates = 6;
/// The first site near the blow is the nearest of one sample for this many cells.
constexpr uint64_t kCellsPerNearSample = 150;
constexpr uint64_t kMaxNearSamples = 512;

int squared_cells_between(Int3 a, Int3 b) {
    const Int3 apart = a - b;
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

/// The squared distances from a site to the warped corners of a brick; x runs fastest, then y, then z.
using CornerDistances = std::array<int, 8>;

/// For each cell of a row, the index of the nearest site. The difference between two sites' squared distances
/// is linear in the position, so interpolating the distances ranks the sites as interpolating the warp would.
std::array<int, 8> nearest_along_row(std::span<const CornerDistances> sites, int y, int z) {
    const auto blend = [](int low, int high, int eighths) { return low * (8 - eighths) + high * eighths; };
    std::array<int, 8> winners{};
    std::array<int, 8> least;
    least.fill(std::numeric_limits<int>::max());
    for (int site = 0; site < static_cast<int>(sites.size()); ++site) {
        const CornerDistances& at = sites[site];
        const int low = blend(blend(at[0], at[2], y), blend(at[4], at[6], y), z);
        const int high = blend(blend(at[1], at[3], y), blend(at[5], at[7], y), z);
        for (int x = 0; x < 8; ++x) {
            const int distance = blend(low, high, x);
            winners[x] = distance < least[x] ? site : winners[x];
            least[x] = std::min(least[x], distance);
        }
    }
    return winners;
}

/// Draws cells at random, each with the same chance.
class CellSampler {
public:
    CellSampler(std::span<const MaterialCells> cells, uint64_t seed) : cells_(cells), counter_(mix64(seed)) {
        ends_.reserve(cells.size());
        for (const MaterialCells& some : cells) ends_.push_back(count() + bitmask::count(some.cells));
    }

    [[nodiscard]] uint64_t count() const { return ends_.empty() ? 0 : ends_.back(); }

    Int3 draw() {
        const uint64_t drawn = mix64(counter_++) % count();
        const size_t index = std::ranges::upper_bound(ends_, drawn) - ends_.begin();
        auto skipped = static_cast<int>(ends_[index] - 1 - drawn);
        BrickBits rest = cells_[index].cells;
        int y = 0;
        for (; std::popcount(rest[y]) <= skipped; ++y) skipped -= std::popcount(std::exchange(rest[y], 0));
        for (; skipped > 0; --skipped) rest[y] &= rest[y] - 1;
        return cells_[index].brick * kBrickEdge + bitmask::first_cell(rest);
    }

    /// The one of `samples` cells with the least `cost(Int3)`.
    template <class Cost>
    Int3 draw_best(uint64_t samples, Cost cost) {
        Int3 best = draw();
        auto least = cost(best);
        for (uint64_t i = 1; i < samples; ++i) {
            const Int3 cell = draw();
            const auto of_cell = cost(cell);
            if (of_cell < least) best = cell;
            least = std::min(least, of_cell);
        }
        return best;
    }

private:
    std::span<const MaterialCells> cells_;
    std::vector<uint64_t> ends_;  ///< The running total of cells.
    uint64_t counter_;
};

}  // namespace

FracturePattern::FracturePattern(std::span<const MaterialCells> cells, const Blow& blow, int near_count,
                                 int spread_count)
    : salt_(static_cast<uint32_t>(mix64(blow.seed))) {
    assert(near_count + spread_count <= kMaxSites);
    // Depth counts double, so that the small chunks lie along the face that was struck.
    const auto remoteness = [&](Int3 cell) {
        const Vec3 offset = to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - blow.point;
        const double depth = dot(offset, blow.normal);
        return dot(offset, offset) + 3 * depth * depth;
    };
    const auto crowding = [&](Int3 cell) {
        int least = std::numeric_limits<int>::max();
        for (const Int3 site : sites_) least = std::min(least, squared_cells_between(site, cell));
        return -least;
    };
    CellSampler sampler(cells, blow.seed);
    // Each has fewer samples than the one before, so the sites thin out with the distance from the blow.
    const uint64_t samples = std::min(sampler.count() / kCellsPerNearSample, kMaxNearSamples);
    for (int i = 0; i < near_count; ++i)
        sites_.push_back(sampler.draw_best(4 + (samples >> (7 * i / near_count)), remoteness));
    for (int i = 0; i < spread_count; ++i) sites_.push_back(sampler.draw_best(kSpreadCandidates, crowding));
    farthest_ = static_cast<int>(std::ranges::max_element(sites_, {}, remoteness) - sites_.begin());
}

/// Domain warping by value noise, which is given at the corners of bricks and interpolated between them.
/// Finer noise would give cracks teeth, which lock the fragments together.
Int3 FracturePattern::warped_corner(Int3 brick) const {
    const uint32_t random = hash_cell(brick, salt_);
    const auto offset = [&](int byte) {
        return static_cast<int>((random >> 8 * byte & 0xff) * (2 * kMaxCrackWarp + 1) >> 8) - kMaxCrackWarp;
    };
    return brick * kBrickEdge + Int3{offset(0), offset(1), offset(2)};
}

void FracturePattern::divide(Int3 brick, const BrickBits& cells,
                             std::span<BrickBits, kMaxSites> chunks) const {
    // Only a site whose bisector with the nearest one passes through the warped brick can win a cell of it.
    const Int3 first = brick * kBrickEdge;
    const Int3 center = first + Int3{4, 4, 4};
    const Int3 nearest =
        *std::ranges::min_element(sites_, {}, [&](Int3 site) { return squared_cells_between(site, center); });
    std::array<int, kMaxSites> rivals{};
    int rival_count = 0;
    for (int site = 0; site < static_cast<int>(sites_.size()); ++site) {
        const Int3 apart = max(sites_[site] - nearest, nearest - sites_[site]);
        const int lead = squared_cells_between(sites_[site], center) - squared_cells_between(nearest, center);
        if (lead <= 2 * (4 + kMaxCrackWarp) * (apart.x + apart.y + apart.z)) rivals[rival_count++] = site;
    }
    if (rival_count == 1) {
        bitmask::add(chunks[rivals[0]], cells);
        return;
    }
    std::array<CornerDistances, kMaxSites> distances;
    for (int corner = 0; corner < 8; ++corner) {
        const Int3 warped = warped_corner(brick + Int3{corner & 1, corner >> 1 & 1, corner >> 2});
        for (int i = 0; i < rival_count; ++i)
            distances[i][corner] = squared_cells_between(sites_[rivals[i]], warped);
    }
    for (int row = 0; row < 64; ++row) {
        const int y = row >> 3;
        const int z = row & 7;
        const uint64_t in_row = cells[y] & uint64_t{0xff} << 8 * z;
        if (in_row == 0) continue;
        const std::array<int, 8> winners = nearest_along_row(std::span(distances).first(rival_count), y, z);
        for (int x = 0; x < 8; ++x) chunks[rivals[winners[x]]][y] |= in_row & bitmask::kLowX << x;
    }
}

}  // namespace scree::physics
