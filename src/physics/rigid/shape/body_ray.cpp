// A DDA traversal that steps out of one box at a time: a cell, or a whole brick with nothing to hit.
#include "physics/rigid/shape/body_ray.h"

#include <limits>

#include "core/brick_bits.h"

namespace scree::physics {
namespace {

/// Where a ray crosses a plane across `axis`.
struct PlaneCrossing {
    double distance = 0;
    int axis = -1;
};

/// The last of the planes through which a ray enters a box, or its origin if that is later.
PlaneCrossing entry_into(const Box& box, Vec3 origin, Vec3 direction) {
    PlaneCrossing entry;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) continue;
        const bool ascends = direction[axis] > 0;
        const double distance = ((ascends ? box.min[axis] : box.max[axis]) - origin[axis]) / direction[axis];
        // A point on the upper face lies outside the box, and one on the lower face inside it.
        if (distance > entry.distance || (distance == entry.distance && !ascends)) entry = {distance, axis};
    }
    return entry;
}

/// The first of the planes through which a ray leaves a box.
PlaneCrossing exit_from(const Box& box, Vec3 origin, Vec3 direction) {
    PlaneCrossing leaving{std::numeric_limits<double>::infinity()};
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) continue;
        const int plane = direction[axis] > 0 ? box.max[axis] : box.min[axis];
        const double distance = (plane - origin[axis]) / direction[axis];
        if (distance < leaving.distance) leaving = {distance, axis};
    }
    return leaving;
}

/// The cell of `box` that is nearest to `point`.
Int3 nearest_cell_in(const Box& box, Vec3 point) {
    Int3 cell;
    for (int axis = 0; axis < 3; ++axis) {
        const double clamped = std::clamp<double>(point[axis], box.min[axis], box.max[axis] - 1);
        cell[axis] = static_cast<int32_t>(std::floor(clamped));
    }
    return cell;
}

bool passes_through(const Box& box, Vec3 origin, Vec3 direction) {
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0 && (origin[axis] < box.min[axis] || origin[axis] >= box.max[axis]))
            return false;
    }
    const PlaneCrossing leaving = exit_from(box, origin, direction);
    if (leaving.axis < 0 || (leaving.distance == 0 && direction[leaving.axis] > 0)) return false;
    return entry_into(box, origin, direction).distance <= leaving.distance;
}

}  // namespace

std::optional<ModelHit> cast_into(const CellGrid& grid, Vec3 origin, Vec3 unit_direction, double max_distance,
                                  const MaterialSet& hits) {
    const Box& box = grid.box();
    if (box.empty() || !is_finite(origin) || !is_finite(unit_direction)) return std::nullopt;
    if (!passes_through(box, origin, unit_direction)) return std::nullopt;
    const auto step_on = [&](int axis) { return unit_direction[axis] > 0 ? 1 : -1; };
    PlaneCrossing at = entry_into(box, origin, unit_direction);
    Int3 cell = nearest_cell_in(box, origin + unit_direction * at.distance);
    while (at.distance <= max_distance && box.contains(cell)) {
        const MaterialId material = grid.at(cell).material();
        if (material != kAir && hits.contains(material)) {
            ModelHit hit{cell, {}, at.distance};
            if (at.axis >= 0) hit.normal[at.axis] = -step_on(at.axis);
            return hit;
        }
        const Int3 brick = bitmask::brick_holding(cell);
        const Box passed = grid.stored_brick(brick) == nullptr
                               ? intersect(box, {brick * kBrickEdge, (brick + Int3{1, 1, 1}) * kBrickEdge})
                               : Box{cell, cell + Int3{1, 1, 1}};
        at = exit_from(passed, origin, unit_direction);
        // Rounding must never move the ray back on any axis, or it could go round in circles.
        const Int3 reached = nearest_cell_in(passed, origin + unit_direction * at.distance);
        for (int axis = 0; axis < 3; ++axis) {
            if ((reached[axis] - cell[axis]) * step_on(axis) > 0) cell[axis] = reached[axis];
        }
        cell[at.axis] = step_on(at.axis) > 0 ? passed.max[at.axis] : passed.min[at.axis] - 1;
    }
    return std::nullopt;
}

}  // namespace scree::physics
