#include "sandbox/tools/geometry.h"

#include <algorithm>
#include <cmath>

namespace scree::sandbox {

Int3 cell_of(Vec3 point) {
    const auto down = [](double value) { return static_cast<int32_t>(std::floor(value)); };
    return {down(point.x), down(point.y), down(point.z)};
}

int32_t chebyshev_distance(Int3 a, Int3 b) {
    return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

std::vector<Int3> cells_along(Int3 from, Int3 to, int spacing) {
    const int steps = (chebyshev_distance(from, to) + spacing - 1) / spacing;
    std::vector<Int3> cells{from};
    for (int step = 1; step <= steps; ++step) {
        cells.push_back(
            from + cell_of(to_vec3(to - from) * (static_cast<double>(step) / steps) + Vec3{0.5, 0.5, 0.5}));
    }
    return cells;
}

bool meets(const Ray& ray, const Box& box) {
    double enter = 0;
    double leave = ray.max_distance;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
        const double high = (box.max[axis] - ray.origin[axis]) / ray.direction[axis];
        enter = std::fmax(enter, std::fmin(low, high));
        leave = std::fmin(leave, std::fmax(low, high));
    }
    return enter <= leave;
}

Int3 Mirror::reflect(Int3 cell) const {
    cell[axis] = doubled - 1 - cell[axis];
    return cell;
}

Box Mirror::reflect(const Box& box) const {
    return box.empty() ? box : box_between(reflect(box.min), reflect(box.max - kOneCell));
}

Edit Mirror::reflect(Edit edit) const {
    if (auto* sphere = std::get_if<Sphere>(&edit.shape)) {
        sphere->center[axis] = doubled - sphere->center[axis];
    } else {
        edit.shape = reflect(std::get<Box>(edit.shape));
    }
    return edit;
}

}  // namespace scree::sandbox
