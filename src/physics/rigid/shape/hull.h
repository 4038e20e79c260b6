#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "physics/rigid/float_math.h"
#include "physics/terrain/tile_bits.h"

namespace scree::physics {

/// A bit for each cell of a model's tight box and of kPad empty cells around it. *Grid coordinates* count
/// from the padding's corner.
class BitGrid {
public:
    static constexpr int kPad = 2;

    /// An empty grid for a tight box of this size.
    explicit BitGrid(Int3 tight_size)
        : size_(tight_size + Int3{2 * kPad, 2 * kPad, 2 * kPad}),
          row_words_((size_.x + 63) / 64),
          words_(static_cast<size_t>(row_words_) * size_.y * size_.z + 1) {}

    [[nodiscard]] Int3 size() const { return size_; }
    [[nodiscard]] int row_words() const { return row_words_; }
    /// The words of one row along x, whose lowest bit is x = 0.
    [[nodiscard]] uint64_t* row(int y, int z) { return &words_[row_words_ * (y + size_.y * z)]; }
    [[nodiscard]] const uint64_t* row(int y, int z) const { return &words_[row_words_ * (y + size_.y * z)]; }

    /// `cell` must be in the grid.
    [[nodiscard]] bool at(Int3 cell) const {
        return (row(cell.y, cell.z)[cell.x >> 6] >> (cell.x & 63) & 1) != 0;
    }
    /// False outside the grid.
    [[nodiscard]] bool covers(Vec3f point) const {
        const Vec3f room = to_vec3f(size_) - point;
        return point.x > 0 && point.y > 0 && point.z > 0 && room.x > 0 && room.y > 0 && room.z > 0 &&
               at(truncated(point));
    }
    /// The 3 x 3 x 3 cells around one that is not at the grid's side, as bit x + 3 y + 9 z.
    [[nodiscard]] uint32_t around(Int3 cell) const {
        const auto* first = reinterpret_cast<const char*>(row(cell.y - 1, cell.z - 1)) + ((cell.x - 1) >> 3);
        const ptrdiff_t row_bytes = row_words_ * 8;
        uint32_t bits = 0;
#pragma GCC unroll 9
        for (int i = 0; i < 9; ++i) {
            uint16_t word = 0;
            std::memcpy(&word, first + row_bytes * (i % 3 + i / 3 * size_.y), sizeof(word));
            bits |= (uint32_t{word} >> ((cell.x - 1) & 7) & 7) << 3 * i;
        }
        return bits;
    }
    /// Calls `test(Int3)` for the set cells in `box` until it gives true.
    template <class Test>
    bool any_in(const Box& box, Test test) const {
        const Box own = intersect(box, {{}, size_});
        const int rows = own.size().y * own.size().z;
        for (int i = 0; i < rows; ++i) {
            const int y = own.min.y + i % own.size().y;
            const int z = own.min.z + i / own.size().y;
            for (int word = own.min.x >> 6; word * 64 < own.max.x; ++word) {
                for (uint64_t left = row(y, z)[word]; left != 0; left &= left - 1) {
                    const int x = word * 64 + std::countr_zero(left);
                    if (x >= own.min.x && x < own.max.x && test(Int3{x, y, z})) return true;
                }
            }
        }
        return false;
    }
    /// With each set cell's 26 neighbors set too.
    [[nodiscard]] BitGrid dilated() const;

    friend bool operator==(const BitGrid&, const BitGrid&) = default;

private:
    Int3 size_;
    int row_words_;
    std::vector<uint64_t> words_;
};

/// A *probe* is the ball inside a cell at a hull's surface. A corner has no axis with cells on both its
/// sides, an edge has one, and a face has two. Only every ninth face is a probe, and only for powder and
/// smooth terrain, which have no corners of their own to meet it.
enum ProbeKind : uint8_t { kCornerProbe, kEdgeProbe, kFaceProbe, kProbeKinds };

/// Up to four probes. Unused lanes repeat the first.
struct ProbeGroup {
    Wide3 at;
    /// For each, which neighbors are solid: bits 0 to 5 are -x, +x, -y, +y, -z and +z.
    std::array<uint8_t, kLanes> links{};
    unsigned lanes = 0;  ///< A bit for each that is in use.
};

/// Probes that lie close together, and are culled together.
struct ProbeCluster {
    Vec3f center;
    float radius = 0;
    std::array<uint32_t, kProbeKinds + 1> starts{};  ///< Of the groups of each kind, and their end.
};

/// A part of a hull's volume, for buoyancy.
struct VolumeSample {
    Vec3f center;
    Vec3f size;  ///< Of the box that is spread as its cells are.
    float volume = 0;
};

/// What liquid acts on, beside a hull's volume.
struct WettedShape {
    /// Faces that look one way, and lie close together.
    struct Patch {
        Vec3f center;
        Vec3f normal;
        float area = 0;
    };
    std::vector<Patch> patches;
    /// A cube of the empty cells that the hull walls in on at least five sides.
    struct Hollow {
        Vec3f center;
        float volume = 0;
    };
    std::vector<Hollow> hollows;
    float hollow_side = 1;
    bool is_closed = false;  ///< See HollowCells.
};

/// The empty cells that a hull walls in on at least five sides.
struct HollowCells {
    std::vector<Int3> cells;
    bool is_closed = true;  ///< All have walls on six sides, as in a barrel.
};
[[nodiscard]] HollowCells hollow_cells(const BitGrid& filled);

/// What collisions need to know of a model: which cells it fills, whatever their materials. Points count from
/// the center of its tight box, unless they are in grid coordinates.
class Hull {
public:
    explicit Hull(BitGrid cells);

    [[nodiscard]] const BitGrid& cells() const { return cells_; }
    /// Whether any of neighbors() is filled.
    [[nodiscard]] bool is_near(Vec3f point) const { return dilated_.covers(point); }
    /// The cells around a point in grid coordinates, as BitGrid::around gives them.
    [[nodiscard]] uint32_t neighbors(Vec3f point) const {
        return is_near(point) ? cells_.around(truncated(point)) : 0;
    }
    /// The center of the tight box, in grid coordinates.
    [[nodiscard]] Vec3f middle() const { return to_vec3f(cells_.size()) * 0.5F; }
    [[nodiscard]] Vec3f half_size() const { return middle() - splat(BitGrid::kPad); }
    /// Of the sphere around its probes.
    [[nodiscard]] float radius() const { return radius_; }
    /// The area of its surface, shared out among its probes.
    [[nodiscard]] float area_per_probe() const { return area_per_probe_; }
    [[nodiscard]] size_t probe_count() const { return probe_count_; }
    [[nodiscard]] size_t corner_count() const { return corner_count_; }

    [[nodiscard]] const std::vector<ProbeCluster>& clusters() const { return clusters_; }
    /// A cluster's probes of the kinds up to `last`.
    [[nodiscard]] std::span<const ProbeGroup> groups(const ProbeCluster& cluster, ProbeKind last) const {
        return {groups_.data() + cluster.starts[0], groups_.data() + cluster.starts[last + 1]};
    }
    /// Calls `visit(Vec3f)` for every probe.
    template <class Visit>
    void for_each_probe(Visit visit) const {
        for (const ProbeGroup& group : groups_) {
            for (int lane = 0; lane < std::popcount(group.lanes); ++lane) visit(group.at.lane(lane));
        }
    }
    /// How far the centers of its cells reach along a direction.
    [[nodiscard]] float support(Vec3f direction) const;
    /// The center of a cell that reaches so far.
    [[nodiscard]] Vec3f support_point(Vec3f direction) const;

    /// At most 64. They are found at the first call, from any thread.
    [[nodiscard]] const std::vector<VolumeSample>& volume_samples() const;
    /// Likewise.
    [[nodiscard]] const WettedShape& wetted_shape() const;
    /// The faces in one tile of its grid. They are found at the first call, which is not thread-safe.
    [[nodiscard]] const std::vector<Face>& faces(Int3 tile) const;

private:
    void find_probes();

    BitGrid cells_;
    BitGrid dilated_;
    std::vector<ProbeGroup> groups_;
    std::vector<ProbeCluster> clusters_;
    float radius_ = 0;
    float area_per_probe_ = 0;
    size_t probe_count_ = 0;
    size_t corner_count_ = 0;
    mutable std::once_flag sampled_;
    mutable std::vector<VolumeSample> volume_samples_;
    mutable std::once_flag wetted_;
    mutable WettedShape wetted_shape_;
    mutable std::map<std::array<int, 3>, std::vector<Face>> faces_;
};

}  // namespace scree::physics
