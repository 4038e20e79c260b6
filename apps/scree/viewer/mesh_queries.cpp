#include "viewer/mesh_queries.h"

#include <algorithm>

namespace scree::sandbox {
namespace {

Vec3 vertex_at(const Mesh& mesh, size_t vertex) {
    const auto [x, y, z] = mesh.positions[vertex];
    return {x, y, z};
}

}  // namespace

std::array<Vec3, 3> corners_of(const Mesh& mesh, size_t triangle) {
    const uint32_t* const vertices = &mesh.indices[3 * triangle];
    return {vertex_at(mesh, vertices[0]), vertex_at(mesh, vertices[1]), vertex_at(mesh, vertices[2])};
}

std::optional<uint32_t> nearest_vertex(const Mesh& mesh, Vec3 point, double reach) {
    std::optional<uint32_t> nearest;
    double least = reach * reach;
    for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3 apart = vertex_at(mesh, vertex) - point;
        if (dot(apart, apart) > least) continue;
        least = dot(apart, apart);
        nearest = vertex;
    }
    return nearest;
}

// Möller and Trumbore 1997.
std::optional<MeshPoint> cast_ray(const Mesh& mesh, const Ray& ray) {
    std::optional<MeshPoint> hit;
    double least = INFINITY;
    for (size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const Vec3 normal = cross(b - a, c - a);
        const double facing = -dot(normal, ray.direction);
        if (facing == 0) continue;
        const Vec3 turned = cross(ray.origin - a, ray.direction);
        const double u = dot(c - a, turned) / facing;
        const double v = -dot(b - a, turned) / facing;
        const double distance = dot(normal, ray.origin - a) / facing;
        if (u < 0 || v < 0 || u + v > 1 || distance < 0 || distance >= least) continue;
        least = distance;
        hit = {ray.origin + ray.direction * distance, triangle};
    }
    return hit;
}

std::vector<OutlineSegment> outline_of(const Mesh& mesh, int axis, double position) {
    std::vector<OutlineSegment> outline;
    const auto is_beyond = [&](size_t corner) {
        return mesh.positions[mesh.indices[corner]][axis] > position;
    };
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::array beyond{is_beyond(first), is_beyond(first + 1), is_beyond(first + 2)};
        if (beyond[0] == beyond[1] && beyond[1] == beyond[2]) continue;
        const std::array corners = corners_of(mesh, first / 3);
        OutlineSegment& segment = outline.emplace_back(OutlineSegment{.triangle = first / 3});
        for (size_t k = 0; k < 3; ++k) {
            if (beyond[k] == beyond[(k + 1) % 3]) continue;
            const Vec3 edge = corners[(k + 1) % 3] - corners[k];
            (beyond[k] ? segment.from : segment.to) =
                corners[k] + edge * ((position - corners[k][axis]) / edge[axis]);
        }
    }
    return outline;
}

std::optional<MeshPoint> nearest_on(const std::vector<OutlineSegment>& outline, Vec3 point, double reach) {
    std::optional<MeshPoint> nearest;
    for (const auto& [from, to, triangle] : outline) {
        const Vec3 along = to - from;
        const double share =
            from == to ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
        const Vec3 foot = from + along * share;
        if (length(foot - point) > reach) continue;
        reach = length(foot - point);
        nearest = {foot, triangle};
    }
    return nearest;
}

}  // namespace scree::sandbox
