// Picking and slicing a mesh on the host. Each call looks at all of it.
#pragma once

#include <scree/mesh.h>

#include <array>
#include <optional>
#include <vector>

namespace scree::sandbox {

[[nodiscard]] std::array<Vec3, 3> corners_of(const Mesh& mesh, size_t triangle);

/// None if no vertex is within `reach`.
[[nodiscard]] std::optional<uint32_t> nearest_vertex(const Mesh& mesh, Vec3 point, double reach);

struct MeshPoint {
    Vec3 point;
    size_t triangle = 0;
};

/// Where the ray first meets the mesh.
[[nodiscard]] std::optional<MeshPoint> cast_ray(const Mesh& mesh, const Ray& ray);

/// Where a triangle crosses a plane.
struct OutlineSegment {
    Vec3 from;
    Vec3 to;
    size_t triangle = 0;
};

/// The mesh's outline in the plane in which the coordinate `axis` equals `position`.
[[nodiscard]] std::vector<OutlineSegment> outline_of(const Mesh& mesh, int axis, double position);

/// The point of an outline that is nearest to `point`, if it is within `reach`.
[[nodiscard]] std::optional<MeshPoint> nearest_on(const std::vector<OutlineSegment>& outline, Vec3 point,
                                                  double reach);

}  // namespace scree::sandbox
