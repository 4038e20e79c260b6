// What the writers and the tools of host meshes share.
#pragma once

#include <scree/mesh.h>
#include <scree/result.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace scree {

constexpr Vec3 to_vec3(const Float3& v) { return {v[0], v[1], v[2]}; }
constexpr Float3 to_float3(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Of length 1, or 0 if `v` is.
inline Vec3 unit_or_zero(Vec3 v) {
    const double size = std::sqrt(dot(v, v));
    return size > 0 ? v * (1 / size) : Vec3{};
}

struct MeshTriangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;

    /// The outward normal, with a length of twice the triangle's area.
    [[nodiscard]] Vec3 cross_product() const { return cross(b - a, c - a); }
    [[nodiscard]] double area() const {
        const Vec3 twice = cross_product();
        return std::sqrt(dot(twice, twice)) / 2;
    }
    /// The signed volume of the tetrahedron between it and `apex`.
    [[nodiscard]] double volume_to(Vec3 apex) const { return dot(a - apex, cross_product()) / 6; }
};

inline size_t triangle_count(const Mesh& mesh) { return mesh.indices.size() / 3; }

inline MeshTriangle triangle_of(const Mesh& mesh, size_t triangle) {
    const auto corner = [&](size_t k) { return to_vec3(mesh.positions[mesh.indices[3 * triangle + k]]); };
    return {corner(0), corner(1), corner(2)};
}

/// Corners are numbered as Mesh::indices is.
constexpr uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
constexpr uint32_t previous_corner(uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

struct Extent {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] double longest_side() const {
        return std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    }
};

/// The box around `points`; a point at 0 if there are none.
Extent extent_of(std::span<const Float3> points);

/// Changes Mesh::origin and adjusts the positions, so that the mesh stays where it is.
void move_origin(Mesh& mesh, Vec3 origin);
/// Whether every position would keep its exact value as a float if Mesh::origin were 0.
bool can_count_from_zero(const Mesh& mesh);

/// Whether the mesh's arrays fit one another, and its positions are finite.
Result<> check_mesh(const Mesh& mesh);

/// The vertices of a mesh, repeated where looks meet so that each has one look.
struct LookVertices {
    std::vector<uint32_t> sources;  ///< For each, the mesh's vertex.
    std::vector<uint32_t> looks;    ///< For each, its look; 0 in a plain mesh.
    std::vector<uint32_t> indices;  ///< In place of the mesh's.
};
LookVertices split_by_look(const Mesh& mesh);

}  // namespace scree
