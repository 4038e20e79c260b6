#include "core/triangles.h"

#include <algorithm>
#include <utility>

#include "core/try.h"

namespace scree {

Extent extent_of(std::span<const Float3> points) {
    if (points.empty()) return {};
    Extent extent{to_vec3(points[0]), to_vec3(points[0])};
    for (const Float3& point : points) {
        extent = {min(extent.low, to_vec3(point)), max(extent.high, to_vec3(point))};
    }
    return extent;
}

void move_origin(Mesh& mesh, Vec3 origin) {
    const Vec3 shift = std::exchange(mesh.origin, origin) - origin;
    for (Float3& position : mesh.positions) position = to_float3(to_vec3(position) + shift);
    for (Plane& border : mesh.borders) border.offset += dot(border.normal, shift);
}

bool can_count_from_zero(const Mesh& mesh) {
    // Far below what tells two vertices apart, and above the rounding of positions that were scaled.
    const double tolerance = extent_of(mesh.positions).longest_side() * 0x1p-24;
    return std::ranges::all_of(mesh.positions, [&](const Float3& position) {
        const Vec3 exact = to_vec3(position) + mesh.origin;
        const Vec3 error = to_vec3(to_float3(exact)) - exact;
        return dot(error, error) <= tolerance * tolerance;
    });
}

Result<> check_mesh(const Mesh& mesh) {
    if (mesh.indices.size() >= UINT32_MAX || mesh.positions.size() >= UINT32_MAX) {
        return fail("the mesh has {} triangles; the limit is {}", triangle_count(mesh), UINT32_MAX / 3 - 1);
    }
    const auto all_below = [](const std::vector<uint32_t>& values, size_t end) {
        return values.empty() || std::ranges::max(values) < end;
    };
    if (mesh.indices.size() % 3 != 0 || !all_below(mesh.indices, mesh.positions.size())) {
        return fail("the mesh's indices must name three of its positions for each triangle");
    }
    if (!mesh.normals.empty() && mesh.normals.size() != mesh.positions.size()) {
        return fail("the mesh has {} normals for {} positions", mesh.normals.size(), mesh.positions.size());
    }
    if (!mesh.looks.empty() &&
        (mesh.looks.size() != triangle_count(mesh) || !all_below(mesh.looks, mesh.palette.size()))) {
        return fail("the mesh's looks must name one entry of its palette for each triangle");
    }
    if (!is_finite(mesh.origin) ||
        !std::ranges::all_of(mesh.positions, [](const Float3& at) { return is_finite(to_vec3(at)); })) {
        return fail("the mesh has a position that is not finite");
    }
    return {};
}

LookVertices split_by_look(const Mesh& mesh) {
    constexpr uint32_t kNone = UINT32_MAX;
    LookVertices split;
    split.indices.reserve(mesh.indices.size());
    // The copies of one vertex form a list, from the latest back.
    std::vector<uint32_t> latest(mesh.positions.size(), kNone);
    std::vector<uint32_t> earlier;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const uint32_t vertex = mesh.indices[corner];
        const uint32_t look = mesh.looks.empty() ? 0 : mesh.looks[corner / 3];
        uint32_t copy = latest[vertex];
        while (copy != kNone && split.looks[copy] != look) copy = earlier[copy];
        if (copy == kNone) {
            copy = static_cast<uint32_t>(earlier.size());
            earlier.push_back(std::exchange(latest[vertex], copy));
            split.sources.push_back(vertex);
            split.looks.push_back(look);
        }
        split.indices.push_back(copy);
    }
    return split;
}

}  // namespace scree
