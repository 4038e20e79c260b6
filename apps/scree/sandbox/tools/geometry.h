// Lines, rays and mirror images in the grid of cells.
#pragma once

#include <scree/edit.h>

#include <vector>

namespace scree::sandbox {

inline constexpr Int3 kOneCell{1, 1, 1};

[[nodiscard]] Int3 cell_of(Vec3 point);
[[nodiscard]] constexpr Box box_between(Int3 first, Int3 last) {
    return {min(first, last), max(first, last) + kOneCell};
}
/// The longest of the three distances along the axes.
[[nodiscard]] int32_t chebyshev_distance(Int3 a, Int3 b);
/// Cells on the line from `from` to `to`, both included, at most `spacing` apart on each axis.
[[nodiscard]] std::vector<Int3> cells_along(Int3 from, Int3 to, int spacing);
/// Whether `ray` passes through `box`.
[[nodiscard]] bool meets(const Ray& ray, const Box& box);

/// A plane of symmetry, at right angles to an axis.
struct Mirror {
    int axis = 0;
    /// Twice the plane's coordinate. If it is odd, the plane goes through the middle of a layer of cells.
    int32_t doubled = 0;

    [[nodiscard]] static Mirror through_middle(const Box& box, int axis) {
        return {axis, box.min[axis] + box.max[axis]};
    }
    [[nodiscard]] Int3 reflect(Int3 cell) const;
    [[nodiscard]] Box reflect(const Box& box) const;
    [[nodiscard]] Edit reflect(Edit edit) const;
};

}  // namespace scree::sandbox
