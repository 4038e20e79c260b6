// Rays run along all three axes through the centers of the cells. From a center, each of the six directions
// votes "inside" if it leaves the surface more or less often than it enters, and four votes fill the cell.
// For a closed mesh that is the nonzero winding rule, so parts may overlap or be inside out; a hole spoils
// only the directions that look through it. A cell takes the color of the nearest crossing on its rays.
#include <algorithm>

#include "core/buckets.h"
#include "core/for_each.h"
#include "core/in_order.h"
#include "mesh/voxelize/voxelizer.h"

namespace scree::voxelizer {
namespace {

// Rays meet triangles in fixed point, so that none slips between two or hits both. Vertices have even
// coordinates and rays odd ones, so no ray meets a vertex or runs in a face along the axes.
constexpr int64_t kUnit = 4096;
constexpr int64_t kCenter = kUnit / 2 + 1;
constexpr float kCenterDepth = 0.5F + 1.0F / 512;

using Fixed = Vector3<int64_t>;  ///< Across the rays in x and y, and along them in z.

int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

struct Crossing {
    uint32_t ray = 0;
    float depth = 0;
    uint16_t color = 0;
    int16_t winding = 0;  ///< At first its own sign; then the sum up to and including it.
};

/// The crossings of all rays along one axis.
class Rays {
public:
    Rays(const Surface& surface, Int3 size, int axis)
        : axis_(axis), u_((axis + 1) % 3), v_((axis + 2) % 3), width_(size[u_]), height_(size[v_]) {
        for (size_t triangle = 0; triangle < surface.triangle_count(); ++triangle) add(surface, triangle);
        const size_t ray_count = static_cast<size_t>(width_) * height_;
        const Buckets by_ray(crossings_.size(), ray_count,
                             [&](uint32_t index) { return crossings_[index].ray; });
        std::vector<Crossing> sorted;
        sorted.reserve(crossings_.size());
        for (size_t ray = 0; ray < ray_count; ++ray) {
            starts_.push_back(static_cast<uint32_t>(sorted.size()));
            for (const uint32_t index : by_ray[ray]) sorted.push_back(crossings_[index]);
            const std::span<Crossing> own = std::span(sorted).subspan(starts_.back());
            std::ranges::sort(own, {}, [](const Crossing& c) { return std::pair(c.depth, c.color); });
            for (size_t i = 1; i < own.size(); ++i)
                own[i].winding = static_cast<int16_t>(own[i].winding + own[i - 1].winding);
        }
        starts_.push_back(static_cast<uint32_t>(sorted.size()));
        crossings_ = std::move(sorted);
    }

    struct Poll {
        int votes = 0;
        float distance = INFINITY;  ///< To the nearest crossing.
        uint16_t color = 0;
    };

    /// Adds this axis's two directions.
    void ask(Int3 cell, Poll& poll) const {
        const size_t ray = cell[u_] + static_cast<size_t>(width_) * cell[v_];
        const std::span<const Crossing> own =
            std::span(crossings_).subspan(starts_[ray], starts_[ray + 1] - starts_[ray]);
        if (own.empty()) return;
        const float depth = static_cast<float>(cell[axis_]) + kCenterDepth;
        const auto after = std::ranges::lower_bound(own, depth, {}, &Crossing::depth);
        const int before = after == own.begin() ? 0 : after[-1].winding;
        poll.votes += (before != 0 ? 1 : 0) + (before != own.back().winding ? 1 : 0);
        const auto offer = [&](const Crossing& crossing) {
            const float distance = std::abs(crossing.depth - depth);
            if (distance < poll.distance) poll = {poll.votes, distance, crossing.color};
        };
        if (after != own.begin()) offer(after[-1]);
        if (after != own.end()) offer(*after);
    }

    /// Calls `visit(Int3)` for the cells on both sides of each crossing. They may be outside the grid.
    template <class Visit>
    void for_each_crossed(Visit visit) const {
        for (const Crossing& crossing : crossings_) {
            Int3 cell;
            cell[u_] = static_cast<int32_t>(crossing.ray % width_);
            cell[v_] = static_cast<int32_t>(crossing.ray / width_);
            cell[axis_] = static_cast<int32_t>(std::floor(crossing.depth - kCenterDepth));
            visit(cell);
            ++cell[axis_];
            visit(cell);
        }
    }

private:
    /// Twice the signed area of the triangle, seen along the rays.
    static int64_t side(Fixed a, Fixed b, Fixed c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    void add(const Surface& surface, size_t index) {
        const MeshTriangle triangle = surface.triangle(index);
        const auto fixed = [&](Vec3 at) {
            const auto even = [](double value) { return 2 * std::llround(value * (kUnit / 2.0)); };
            return Fixed{even(at[u_]), even(at[v_]), even(at[axis_])};
        };
        const std::array corners{fixed(triangle.a), fixed(triangle.b), fixed(triangle.c)};
        const auto& [a, b, c] = corners;
        const int64_t area = side(a, b, c);
        if (area == 0) return;
        const int64_t sign = area > 0 ? 1 : -1;
        const int64_t last_row =
            std::min<int64_t>(floor_divide(std::max({a.y, b.y, c.y}) - kCenter, kUnit), height_ - 1);
        for (int64_t row = floor_divide(std::min({a.y, b.y, c.y}) - kCenter, kUnit) + 1; row <= last_row;
             ++row) {
            Fixed ray{kCenter, row * kUnit + kCenter};
            int64_t first = 0;
            int64_t last = width_ - 1;
            for (size_t edge = 0; edge < 3; ++edge) {
                // A ray exactly on an edge belongs to the triangle for which that edge rises.
                const int64_t rise = (corners[(edge + 1) % 3].y - corners[edge].y) * sign * kUnit;
                const int64_t inside = side(corners[edge], corners[(edge + 1) % 3], ray) * sign;
                if (rise > 0) last = std::min(last, floor_divide(inside, rise));
                if (rise < 0) first = std::max(first, -floor_divide(inside - 1, -rise));
            }
            for (int64_t column = first; column <= last; ++column) {
                ray.x = column * kUnit + kCenter;
                const auto share = [&](Fixed p, Fixed q) {
                    return static_cast<double>(side(p, q, ray)) / static_cast<double>(area);
                };
                const Vec3 weights{share(b, c), share(c, a), share(a, b)};
                const double depth =
                    dot(weights, Vec3{triangle.a[axis_], triangle.b[axis_], triangle.c[axis_]});
                crossings_.push_back({static_cast<uint32_t>(column + row * width_), static_cast<float>(depth),
                                      surface.color_at(index, weights), static_cast<int16_t>(sign)});
            }
        }
    }

    int axis_;
    int u_;
    int v_;
    int32_t width_;
    int32_t height_;
    std::vector<Crossing> crossings_;  ///< By ray, then by depth.
    std::vector<uint32_t> starts_;
};

/// The bricks of one layer that are not air.
struct Layer {
    std::vector<std::pair<Int3, Cell>> uniform;
    std::deque<std::pair<Int3, Brick>> mixed;
};

class Filler {
public:
    Filler(std::vector<Rays> rays, const Box& box)
        : rays_(std::move(rays)),
          box_(box),
          bricks_(bricks_of(box).size()),
          crossed_(bricks_of(box).volume()) {
        for (const Rays& axis : rays_) {
            axis.for_each_crossed([&](Int3 cell) {
                if (box.contains(cell)) crossed_[index_of({cell.x >> 3, cell.y >> 3, cell.z >> 3})] = true;
            });
        }
    }

    [[nodiscard]] Layer fill_layer(int32_t z) const {
        Layer layer;
        for_each_in({{0, 0, z}, {bricks_.x, bricks_.y, z + 1}}, [&](Int3 brick) {
            const Box cells = intersect({brick * kBrickEdge, (brick + Int3{1, 1, 1}) * kBrickEdge}, box_);
            if (!crossed_[index_of(brick)] && corners_agree(cells)) {
                if (const Cell cell = cell_at(cells.min); cell != Cell{})
                    layer.uniform.emplace_back(brick, cell);
                return;
            }
            Brick& values = layer.mixed.emplace_back(brick, Brick{}).second;
            for_each_in(cells, [&](Int3 at) {
                values[(at.x & 7) | (at.y & 7) << 3 | (at.z & 7) << 6] = cell_at(at);
            });
        });
        return layer;
    }

private:
    [[nodiscard]] size_t index_of(Int3 brick) const {
        return brick.x +
               static_cast<size_t>(bricks_.x) * (brick.y + static_cast<size_t>(bricks_.y) * brick.z);
    }

    [[nodiscard]] Cell cell_at(Int3 cell) const {
        Rays::Poll poll;
        rays_[0].ask(cell, poll);
        rays_[1].ask(cell, poll);
        if (poll.votes < 2) return {};
        rays_[2].ask(cell, poll);
        return poll.votes >= 4 ? Cell::of(kStone, poll.color) : Cell{};
    }

    /// Away from the surface, the votes change only in line with a hole.
    [[nodiscard]] bool corners_agree(const Box& cells) const {
        const Int3 reach = cells.size() - Int3{1, 1, 1};
        int filled = 0;
        for_each_in({{}, {2, 2, 2}}, [&](Int3 c) {
            if (cell_at(cells.min + Int3{c.x * reach.x, c.y * reach.y, c.z * reach.z}) != Cell{}) ++filled;
        });
        return filled == 0 || filled == 8;
    }

    std::vector<Rays> rays_;
    Box box_;
    Int3 bricks_;
    std::vector<bool> crossed_;  ///< For each brick, whether the surface passes one of its cells.
};

}  // namespace

Result<CellGrid> fill_solid(const Surface& surface, const Progress& progress) {
    Box box;
    for (int axis = 0; axis < 3; ++axis)
        box.max[axis] = std::max(static_cast<int32_t>(std::lround(surface.size()[axis])), 1);
    SCREE_ASSIGN(CellGrid grid, CellGrid::create(box));
    if (progress) progress("Voxelizing", 0);
    std::vector<Rays> rays;
    SCREE_TRY(make_in_order(
        3, [&](size_t axis) { return Rays(surface, box.size(), static_cast<int>(axis)); },
        [&](size_t, Rays made) {
            rays.push_back(std::move(made));
            return Result<>();
        }));
    const Filler filler(std::move(rays), box);
    const int32_t layers = bricks_of(box).max.z;
    SCREE_TRY(make_in_order(
        layers, [&](size_t z) { return filler.fill_layer(static_cast<int32_t>(z)); },
        [&](size_t z, const Layer& layer) {
            for (const auto& [brick, cell] : layer.uniform) grid.fill_brick(brick, cell);
            for (const auto& [brick, cells] : layer.mixed) grid.set_brick(brick, cells);
            if (progress) progress("Voxelizing", static_cast<double>(z + 1) / layers);
            return Result<>();
        }));
    return grid;
}

}  // namespace scree::voxelizer
