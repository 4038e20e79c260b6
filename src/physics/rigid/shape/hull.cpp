#include "physics/rigid/shape/hull.h"

#include <numeric>

namespace scree::physics {
namespace {

/// A hull that is no longer than this is one cluster. A longer one has a cluster for each cube of 8 cells.
constexpr int kMaxSingleClusterSide = 24;
constexpr int kFaceProbeSpacing = 3;

struct FoundProbe {
    Vector3<uint16_t> cell;
    uint8_t links = 0;
    ProbeKind kind = kCornerProbe;
};

/// For each of a word's cells, whether its neighbor toward -x, or +x, is set.
uint64_t lower_neighbors(const uint64_t* row, int word) {
    return row[word] << 1 | (word > 0 ? row[word - 1] >> 63 : 0);
}
uint64_t upper_neighbors(const uint64_t* row, int word) {
    // The word after a row's last begins with padding.
    return row[word] >> 1 | row[word + 1] << 63;
}

/// Appends the probes among 64 cells, and gives the number of their open sides.
int find_probes_in_word(const BitGrid& grid, int word, int y, int z, std::vector<FoundProbe>& probes) {
    const uint64_t* row = grid.row(y, z);
    const uint64_t own = row[word];
    const std::array<uint64_t, 6> sides{lower_neighbors(row, word), upper_neighbors(row, word),
                                        grid.row(y - 1, z)[word],   grid.row(y + 1, z)[word],
                                        grid.row(y, z - 1)[word],   grid.row(y, z + 1)[word]};
    const uint64_t through_x = sides[0] & sides[1];
    const uint64_t through_y = sides[2] & sides[3];
    const uint64_t through_z = sides[4] & sides[5];
    if ((own & ~(through_x & through_y & through_z)) == 0) return 0;
    // The multiples of kFaceProbeSpacing. A word is one cell longer than one of them.
    const uint64_t lattice_x = uint64_t{0x9249249249249249} << (2 * word % kFaceProbeSpacing);
    const uint64_t lattice_y = y % kFaceProbeSpacing == 0 ? ~uint64_t{0} : 0;
    const uint64_t lattice_z = z % kFaceProbeSpacing == 0 ? ~uint64_t{0} : 0;
    const uint64_t some = through_x | through_y | through_z;
    const uint64_t several = (through_x & through_y) | (through_x & through_z) | (through_y & through_z);
    const uint64_t faces = (~through_x & lattice_y & lattice_z) | (~through_y & lattice_x & lattice_z) |
                           (~through_z & lattice_x & lattice_y);
    for (uint64_t left = own & (~several | faces); left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        uint64_t links = 0;
        for (size_t side = 0; side < sides.size(); ++side) links |= (sides[side] >> bit & 1) << side;
        probes.push_back(
            {{static_cast<uint16_t>(word * 64 + bit), static_cast<uint16_t>(y), static_cast<uint16_t>(z)},
             static_cast<uint8_t>(links),
             static_cast<ProbeKind>((some >> bit & 1) + (several >> bit & 1))});
    }
    // Each run of cells along an axis has two open ends.
    return 2 *
           (std::popcount(own & ~sides[0]) + std::popcount(own & ~sides[2]) + std::popcount(own & ~sides[4]));
}

/// Sorts by cluster and then by kind, and gives the end of each such run.
std::vector<uint32_t> sort_into_clusters(std::vector<FoundProbe>& probes, Int3 size) {
    const int shift = std::max({size.x, size.y, size.z}) <= kMaxSingleClusterSide ? 5 : 3;
    const Int3 count{(size.x >> shift) + 1, (size.y >> shift) + 1, (size.z >> shift) + 1};
    const auto run_of = [&](const FoundProbe& probe) {
        const auto [x, y, z] = probe.cell;
        return ((x >> shift) + count.x * ((y >> shift) + count.y * (z >> shift))) * kProbeKinds + probe.kind;
    };
    std::vector<uint32_t> next(Box{{}, count}.volume() * kProbeKinds);
    for (const FoundProbe& probe : probes) ++next[run_of(probe)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const FoundProbe& probe : std::vector(probes)) probes[next[run_of(probe)]++] = probe;
    return next;
}

}  // namespace

BitGrid BitGrid::dilated() const {
    BitGrid grown = *this;
    for (size_t start = 0; start + 1 < words_.size(); start += row_words_) {
        const uint64_t* own = &words_[start];
        for (int word = 0; word < row_words_; ++word)
            grown.words_[start + word] |= lower_neighbors(own, word) | upper_neighbors(own, word);
    }
    // The padding keeps one layer from spreading into the next.
    for (const size_t stride : {static_cast<size_t>(row_words_), static_cast<size_t>(row_words_) * size_.y}) {
        const std::vector<uint64_t> before = grown.words_;
        for (size_t i = stride; i + stride < before.size(); ++i)
            grown.words_[i] |= before[i - stride] | before[i + stride];
    }
    return grown;
}

Hull::Hull(BitGrid cells) : cells_(std::move(cells)), dilated_(cells_.dilated()) { find_probes(); }

void Hull::find_probes() {
    const Int3 size = cells_.size();
    std::vector<FoundProbe> probes;
    int64_t area = 0;
    for_each_in({{0, 1, 1}, {cells_.row_words(), size.y - 1, size.z - 1}}, [&](Int3 at) {
        if (cells_.row(at.y, at.z)[at.x] != 0) area += find_probes_in_word(cells_, at.x, at.y, at.z, probes);
    });
    probe_count_ = probes.size();
    area_per_probe_ = static_cast<float>(area) / static_cast<float>(probes.size());

    const std::vector<uint32_t> ends = sort_into_clusters(probes, size);
    uint32_t next = 0;
    for (size_t run = 0; run < ends.size(); run += kProbeKinds) {
        if (ends[run + kProbeKinds - 1] == next) continue;
        ProbeCluster& cluster = clusters_.emplace_back();
        Vec3f low = middle();
        Vec3f high = -middle();
        corner_count_ += ends[run] - next;
        for (int kind = 0; kind < kProbeKinds; ++kind) {
            cluster.starts[kind] = static_cast<uint32_t>(groups_.size());
            for (int lane = 0; next < ends[run + kind]; ++next, lane = (lane + 1) % kLanes) {
                const auto [x, y, z] = probes[next].cell;
                const Vec3f at = middle_of({x, y, z}) - middle();
                if (lane == 0) groups_.push_back({wide(at)});
                groups_.back().at.set_lane(lane, at);
                groups_.back().links[lane] = probes[next].links;
                groups_.back().lanes |= 1U << lane;
                low = min(low, at);
                high = max(high, at);
                radius_ = std::max(radius_, dot(at, at));
            }
        }
        cluster.starts.back() = static_cast<uint32_t>(groups_.size());
        cluster.center = (low + high) * 0.5F;
        cluster.radius = length(high - low) / 2;
    }
    radius_ = std::sqrt(radius_) + 0.5F;
    if (clusters_.size() == 1) clusters_[0].radius = std::min(clusters_[0].radius, radius_);
}

float Hull::support(Vec3f direction) const {
    const Wide3 along = wide(direction);
    Wide most = wide(-radius_);
    for (const ProbeCluster& cluster : clusters_) {
        for (const ProbeGroup& group : groups(cluster, kCornerProbe))
            most = larger(most, dot(group.at, along));
    }
    return std::max({most[0], most[1], most[2], most[3]});
}

Vec3f Hull::support_point(Vec3f direction) const {
    Vec3f best = groups_.front().at.lane(0);
    for (const ProbeCluster& cluster : clusters_) {
        if (dot(cluster.center - best, direction) + cluster.radius < 0) continue;
        for (const ProbeGroup& group : groups(cluster, kCornerProbe)) {
            for (int lane = 0; lane < kLanes; ++lane) {
                if (dot(group.at.lane(lane) - best, direction) > 0) best = group.at.lane(lane);
            }
        }
    }
    return best;
}

const std::vector<VolumeSample>& Hull::volume_samples() const {
    std::call_once(sampled_, [this] {
        constexpr int kParts = 4;
        const Int3 size = truncated(half_size() * 2);
        const auto corner_of = [&](Int3 part) {
            return Int3{part.x * size.x / kParts, part.y * size.y / kParts, part.z * size.z / kParts} +
                   Int3{BitGrid::kPad, BitGrid::kPad, BitGrid::kPad};
        };
        for_each_in({{}, {kParts, kParts, kParts}}, [&](Int3 part) {
            double count = 0;
            Vec3 sum;
            Vec3 squares;
            cells_.any_in({corner_of(part), corner_of(part + Int3{1, 1, 1})}, [&](Int3 cell) {
                const Vec3f at = middle_of(cell) - middle();
                ++count;
                sum = sum + to_vec3(at);
                squares = squares + to_vec3(times_each(at, at));
                return false;
            });
            if (count == 0) return;
            const Vec3 mean = sum * (1 / count);
            const auto side = [&](int axis) {
                return std::sqrt(12 * (squares[axis] / count - mean[axis] * mean[axis]) + 1);
            };
            volume_samples_.push_back(
                {to_vec3f(mean), to_vec3f(Vec3{side(0), side(1), side(2)}), static_cast<float>(count)});
        });
    });
    return volume_samples_;
}

const std::vector<Face>& Hull::faces(Int3 tile) const {
    const auto [entry, is_new] = faces_.try_emplace({tile.x, tile.y, tile.z});
    if (!is_new) return entry->second;
    const Int3 first = cells_of(tile).min - Int3{1, 1, 1};
    TileMask mask{};
    cells_.any_in({first, first + Int3{kTileSpan, kTileSpan, kTileSpan}}, [&](Int3 cell) {
        const Int3 at = cell - first;
        mask[at.x + at.z * kTileSpan] |= 1U << at.y;
        return false;
    });
    return entry->second = faces_of(mask);
}

}  // namespace scree::physics
