#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.h"
#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

/// Whether a triangle holds a point, its border included. All four have the same first coordinate.
bool triangle_holds(const std::array<Float3, 3>& corners, const Float3& point) {
    std::array<double, 3> sides{};
    for (size_t i = 0; i < 3; ++i) {
        const Vec3 from = to_vec3(corners[i]);
        sides[i] = cross(to_vec3(corners[(i + 1) % 3]) - from, to_vec3(point) - from).x;
    }
    return std::ranges::min(sides) >= 0 || std::ranges::max(sides) <= 0;
}

/// Joins each triangle that faces along `axis` with the vertices on it.
void join_contacts(const Mesh& mesh, size_t axis, const std::vector<uint32_t>& of_vertex, Sets& sets) {
    using Entry = std::pair<Float3, uint32_t>;
    const auto turned = [&](uint32_t vertex) {
        const Float3& at = mesh.positions[vertex];
        return Float3{at[axis], at[(axis + 1) % 3], at[(axis + 2) % 3]};
    };
    std::vector<Entry> sorted;
    for (uint32_t vertex = 0; vertex < of_vertex.size(); ++vertex) {
        if (of_vertex[vertex] != Shells::kUnused) sorted.emplace_back(turned(vertex), vertex);
    }
    std::ranges::sort(sorted);
    const auto first_from = [&](const Float3& at) { return std::ranges::lower_bound(sorted, Entry{at, 0}); };
    for (size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const uint32_t* vertices = &mesh.indices[corner];
        const std::array corners{turned(vertices[0]), turned(vertices[1]), turned(vertices[2])};
        const float plane = corners[0][0];
        if (corners[1][0] != plane || corners[2][0] != plane) continue;
        const auto [low_u, high_u] = std::minmax({corners[0][1], corners[1][1], corners[2][1]});
        const auto [low_v, high_v] = std::minmax({corners[0][2], corners[1][2], corners[2][2]});
        for (auto entry = first_from({plane, low_u, low_v}); entry != sorted.end();) {
            const Float3& at = entry->first;
            if (at[0] != plane || at[1] > high_u) break;
            if (at[2] < low_v || at[2] > high_v) {
                entry = first_from({plane, at[1], at[2] < low_v ? low_v : INFINITY});
                continue;
            }
            if (triangle_holds(corners, at)) sets.join(vertices[0], entry->second);
            ++entry;
        }
    }
}

}  // namespace

Shells::Shells(const Mesh& mesh, bool by_contact) : of_vertex(mesh.positions.size(), kUnused) {
    Sets sets(mesh.positions.size());
    for (size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        sets.join(mesh.indices[corner], mesh.indices[corner + 1]);
        sets.join(mesh.indices[corner], mesh.indices[corner + 2]);
    }
    for (const uint32_t vertex : mesh.indices) of_vertex[vertex] = 0;
    for (size_t axis = 0; by_contact && axis < 3; ++axis) join_contacts(mesh, axis, of_vertex, sets);
    for (uint32_t vertex = 0; vertex < of_vertex.size(); ++vertex) {
        if (of_vertex[vertex] == kUnused) continue;
        const uint32_t lowest = sets.find(vertex);
        of_vertex[vertex] = lowest == vertex ? static_cast<uint32_t>(anchors.size()) : of_vertex[lowest];
        if (lowest == vertex) anchors.push_back(to_vec3(mesh.positions[vertex]));
    }
}

std::vector<double> Shells::volumes(const Mesh& mesh) const {
    std::vector<double> sums(count());
    for (size_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const uint32_t shell = of_vertex[mesh.indices[3 * triangle]];
        sums[shell] += triangle_of(mesh, triangle).volume_to(anchors[shell]);
    }
    return sums;
}

double volume_of(const Mesh& mesh) {
    const auto [low, high] = extent_of(mesh.positions);
    double volume = 0;
    for (size_t index = 0; index < triangle_count(mesh); ++index)
        volume += triangle_of(mesh, index).volume_to((low + high) * 0.5);
    return volume;
}

// A surface is closed if each edge is run as often one way as the other. So each adds a hash that the reverse
// edge takes away again, and no table of edges is needed; a border goes unseen with a chance of 2^-64. An
// edge along an axis adds a difference between its ends, so that a row of short edges also cancels one long
// one.
bool is_closed(const Mesh& mesh) {
    uint64_t sum = 0;
    for (uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const uint64_t from = mesh.indices[corner];
        const uint64_t to = mesh.indices[next_corner(corner)];
        uint64_t axes = 0;
        for (size_t axis = 0; axis < 3; ++axis) {
            if (mesh.positions[from][axis] != mesh.positions[to][axis]) axes |= 1U << axis;
        }
        sum += std::has_single_bit(axes) ? mix64(~(to << 3 | axes)) - mix64(~(from << 3 | axes))
                                         : mix64(from << 32 | to) - mix64(to << 32 | from);
    }
    return sum == 0;
}

}  // namespace scree::mesh_tools
