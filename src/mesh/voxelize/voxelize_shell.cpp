// Each triangle is cut into slabs along z, those into rows along y, and those into cells along x.
#include <algorithm>

#include "mesh/voxelize/voxelizer.h"

namespace scree::voxelizer {
namespace {

/// A face must reach this far into a cell, so that one that ends on a plane between cells stops there. Each
/// is also moved twice as far behind itself, so that one that lies in such a plane takes the inner layer.
constexpr double kMargin = 1.0 / 1024;

/// Convex. A triangle gains at most a corner from each of four cuts; the rest is room for rounding.
struct Polygon {
    std::array<Vec3, 16> corners;
    size_t count = 0;

    /// The part where `sign` times the distance past `plane` is not negative.
    [[nodiscard]] Polygon cut(int axis, double plane, double sign) const {
        Polygon part;
        for (size_t i = 0; i < count && part.count + 2 <= corners.size(); ++i) {
            const Vec3 from = corners[i];
            const Vec3 to = corners[(i + 1) % count];
            const double here = (from[axis] - plane) * sign;
            const double there = (to[axis] - plane) * sign;
            if (here >= 0) part.corners[part.count++] = from;
            if (here * there < 0) part.corners[part.count++] = from + (to - from) * (here / (here - there));
        }
        return part;
    }

    /// The first and last cell that it reaches along `axis`.
    [[nodiscard]] std::pair<int32_t, int32_t> reach(int axis) const {
        const auto [low, high] =
            std::ranges::minmax(std::span(corners).first(count), {}, [&](Vec3 at) { return at[axis]; });
        const auto first = static_cast<int32_t>(std::floor(low[axis] + kMargin));
        return {first, std::max(first, static_cast<int32_t>(std::floor(high[axis] - kMargin)))};
    }

    /// Calls `visit(int32_t, const Polygon&)` with its part in each layer of cells along `axis`.
    template <class Visit>
    void slice(int axis, Visit visit) const {
        const auto [first, last] = reach(axis);
        for (int32_t cell = first; cell <= last; ++cell) {
            Polygon part = cell > first ? cut(axis, cell, 1) : *this;
            if (cell < last) part = part.cut(axis, cell + 1, -1);
            if (part.count > 0) visit(cell, part);
        }
    }
};

/// The weights of the triangle's corners for a point of it near `point`.
Vec3 weights_near(const MeshTriangle& t, Vec3 point) {
    const Vec3 normal = t.cross_product();
    const auto share = [&](Vec3 p, Vec3 q) {
        return std::max(dot(cross(p - point, q - point), normal), 0.0);
    };
    const Vec3 shares{share(t.b, t.c), share(t.c, t.a), share(t.a, t.b)};
    const double sum = shares.x + shares.y + shares.z;
    return sum > 0 ? shares * (1 / sum) : Vec3{1, 0, 0};
}

void draw(const Surface& surface, size_t index, CellGrid& grid) {
    const MeshTriangle triangle = surface.triangle(index);
    const Vec3 behind = unit_or_zero(triangle.cross_product()) * (-2 * kMargin);
    const Vec3 inset{2 * kMargin, 2 * kMargin, 2 * kMargin};
    const auto placed = [&](Vec3 at) {
        return min(max(at + behind, inset), to_vec3(grid.box().max) - inset);
    };
    const Polygon whole{{placed(triangle.a), placed(triangle.b), placed(triangle.c)}, 3};
    whole.slice(2, [&](int32_t z, const Polygon& slab) {
        slab.slice(1, [&](int32_t y, const Polygon& row) {
            const auto [first, last] = row.reach(0);
            for (int32_t x = first; x <= last; ++x) {
                const Vec3 weights = weights_near(triangle, {x + 0.5, y + 0.5, z + 0.5});
                if (surface.is_cut_out(index, weights)) continue;
                grid.set({x, y, z}, Cell::of(kStone, surface.color_at(index, weights)));
            }
        });
    });
}

}  // namespace

Result<CellGrid> fill_shell(const Surface& surface, const Progress& progress) {
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        box.max[axis] = std::max(static_cast<int32_t>(std::ceil(surface.size()[axis] - 3 * kMargin)), 1);
    }
    SCREE_ASSIGN(CellGrid grid, CellGrid::create(box));
    const size_t count = surface.triangle_count();
    for (size_t index = 0; index < count; ++index) {
        if (progress && index % 256 == 0)
            progress("Voxelizing", static_cast<double>(index) / static_cast<double>(count));
        draw(surface, index, grid);
    }
    if (progress) progress("Voxelizing", 1);
    return grid;
}

}  // namespace scree::voxelizer
