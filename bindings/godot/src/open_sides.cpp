#include "open_sides.h"

#include <algorithm>
#include <span>

namespace scree_godot {
namespace {

/// The part of one side of the world that lies in a tile, as a grid of cell faces along the axes u and v.
class Side {
public:
    Side(int axis, bool positive, const CellBox& tile, const CellBox& world)
        : axis_(axis),
          u_((axis + (positive ? 1 : 2)) % 3),
          v_(3 - axis - u_),
          level_(positive ? world.max[axis] : world.min[axis]),
          min_u_(std::max(tile.min[u_], world.min[u_])),
          min_v_(std::max(tile.min[v_], world.min[v_])),
          max_u_(std::max(min_u_, std::min(tile.max[u_], world.max[u_]))),
          max_v_(std::max(min_v_, std::min(tile.max[v_], world.max[v_]))),
          walled_(index(min_u_, max_v_)) {}

    /// Removes the triangles in the side's plane, and notes which cell faces they covered. Each is half of a
    /// rectangle, so its bounding box tells.
    void remove_walls(std::vector<Vector3>& corners) {
        std::vector<Vector3> kept;
        for (size_t first = 0; first < corners.size(); first += 3) {
            const std::span triangle(&corners[first], 3);
            if (range(triangle, axis_) != std::pair(level_, level_)) {
                kept.insert(kept.end(), triangle.begin(), triangle.end());
                continue;
            }
            const auto [low_u, high_u] = range(triangle, u_);
            const auto [low_v, high_v] = range(triangle, v_);
            for (int v = std::max(low_v, min_v_); v < std::min(high_v, max_v_); ++v) {
                for (int u = std::max(low_u, min_u_); u < std::min(high_u, max_u_); ++u) {
                    walled_[index(u, v)] = true;
                }
            }
        }
        corners = std::move(kept);
    }

    /// A wall shows only next to a cell that is not solid. So each run of faces without a wall belongs to
    /// solid cells, and gets a rectangle that faces out.
    void add_caps(std::vector<Vector3>& corners) const {
        for (int v = min_v_; v < max_v_; ++v) {
            for (int u = min_u_; u < max_u_; ++u) {
                const int start = u;
                while (u < max_u_ && !walled_[index(u, v)]) ++u;
                if (u == start) continue;
                corners.insert(corners.end(), {point(start, v), point(u, v), point(u, v + 1), point(start, v),
                                               point(u, v + 1), point(start, v + 1)});
            }
        }
    }

private:
    static std::pair<int, int> range(std::span<const Vector3> triangle, int axis) {
        const auto [low, high] = std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
        return {static_cast<int>(low), static_cast<int>(high)};
    }
    [[nodiscard]] size_t index(int u, int v) const { return (u - min_u_) + (v - min_v_) * (max_u_ - min_u_); }
    [[nodiscard]] Vector3 point(int u, int v) const {
        Vector3 result{};
        result[axis_] = static_cast<float>(level_);
        result[u_] = static_cast<float>(u);
        result[v_] = static_cast<float>(v);
        return result;
    }

    int axis_, u_, v_;  // u x v points out of the world.
    int level_;
    int min_u_, min_v_, max_u_, max_v_;
    std::vector<bool> walled_;
};

}  // namespace

void open_sides(std::vector<Vector3>& corners, const CellBox& tile, const CellBox& world) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool positive : {false, true}) {
            const bool is_roof = axis == 1 && positive;  // It is open already.
            // A wall's triangles are in the tile that holds the cells just outside the world.
            const int outside = positive ? world.max[axis] : world.min[axis] - 1;
            if (is_roof || outside < tile.min[axis] || outside >= tile.max[axis]) continue;
            Side side(axis, positive, tile, world);
            side.remove_walls(corners);
            side.add_caps(corners);
        }
    }
}

}  // namespace scree_godot
