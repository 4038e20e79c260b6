#include "physics/depenetration.h"

#include <limits>

namespace scree::physics {
namespace {

constexpr int kFirstRadius = 8;
constexpr int kWidestRadius = 64;

/// Counts the solid cells of any box within a region at once (Crow's summed-area table, 1984).
class SolidCounts {
public:
    SolidCounts(const Colliders& colliders, const Box& region)
        : corner_(region.min), size_(region.size() + Int3{1, 1, 1}), sums_(Box{{}, size_}.volume()) {
        for_each_in(region, [&](Int3 cell) {
            const Int3 past = cell + Int3{1, 1, 1};
            sums_[index_of(past)] = (colliders.is_firm(cell) ? 1 : 0) - in({cell, past});
        });
    }

    [[nodiscard]] int32_t in(const Box& box) const {
        const auto sum = [&](int x, int y, int z) { return sums_[index_of({x, y, z})]; };
        const auto layer = [&](int z) {
            return sum(box.max.x, box.max.y, z) - sum(box.min.x, box.max.y, z) -
                   sum(box.max.x, box.min.y, z) + sum(box.min.x, box.min.y, z);
        };
        return layer(box.max.z) - layer(box.min.z);
    }

private:
    [[nodiscard]] size_t index_of(Int3 place) const {
        const Int3 at = place - corner_;
        return at.x + size_.x * (at.y + static_cast<size_t>(size_.y) * at.z);
    }

    Int3 corner_;
    Int3 size_;
    std::vector<int32_t> sums_;
};

/// The shortest move, up to `radius` long, that puts `extent` in free cells. At a tie it is the highest.
std::optional<Vec3> nearest_free(const Colliders& colliders, const Aabb& extent, int radius, bool may_sink) {
    constexpr double kSlack = 1e-3;
    const Int3 size = cell_of(extent.high - extent.low + Vec3{1, 1, 1} * (1 - kSlack));
    const Int3 corner = cell_of(extent.low);
    const Int3 reach{radius, radius, radius};
    const Box corners{corner - reach, corner + reach + Int3{1, 1, 1}};
    const SolidCounts solids(colliders, {corners.min, corners.max + size});
    std::optional<Vec3> best;
    double least = radius * radius;
    for_each_in(corners, [&](Int3 low) {
        const Vec3 move = to_vec3(low) - extent.low;
        const double cost = dot(move, move) - kSlack * move.y;
        if (cost >= least || (!may_sink && move.y < -kSlack) || solids.in({low, low + size}) > 0) return;
        least = cost;
        best = move;
    });
    return best;
}

}  // namespace

Vec3 depenetrate(int& radius, const Colliders& colliders, const Box& world, const Aabb& extent,
                 bool may_sink) {
    const Vec3 spare = to_vec3(world.size()) - (extent.high - extent.low);
    if (spare.x < 0 || spare.z < 0) {
        radius = 0;
        return {};
    }
    if (radius <= 0) {
        radius = kFirstRadius;
        Vec3 highest = to_vec3(world.min) + spare;
        highest.y = std::numeric_limits<double>::infinity();
        return min(max(extent.low, to_vec3(world.min)), highest) - extent.low;
    }
    radius = std::min(radius, kWidestRadius);
    // Only the side of an endless world's window is not known, and it counts as solid.
    if (const std::optional<Vec3> move = nearest_free(colliders, extent, radius, may_sink)) {
        radius = 0;
        return *move;
    }
    if (radius < kWidestRadius) {
        radius *= 2;
        return {};
    }
    // The world has no roof, so the way up always ends.
    if (extent.low.y < world.max.y) return kUpward * kWidestRadius;
    radius = 0;
    return {};
}

}  // namespace scree::physics
