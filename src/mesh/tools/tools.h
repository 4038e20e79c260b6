// The steps of refine_mesh, and what they share. Each takes a mesh that has passed check_mesh.
#pragma once

#include <scree/mesh.h>
#include <scree/progress.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/triangles.h"

namespace scree::mesh_tools {

/// Disjoint sets of the numbers below a count. Each is named by its lowest member.
class Sets {
public:
    explicit Sets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    uint32_t find(uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(uint32_t a, uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<uint32_t> parents_;
};

/// The sets of triangles that shared vertices join.
struct Shells {
    static constexpr uint32_t kUnused = UINT32_MAX;

    std::vector<uint32_t> of_vertex;  ///< kUnused for a vertex of no triangle.
    std::vector<Vec3> anchors;        ///< For each shell, one of its points.

    /// With `by_contact`, a vertex also joins each triangle that lies along the axes and holds it. Greedy
    /// quads meet that way at T-junctions, and where glass stands in the middle of one.
    explicit Shells(const Mesh& mesh, bool by_contact = false);
    [[nodiscard]] size_t count() const { return anchors.size(); }
    /// Negative for a cavity.
    [[nodiscard]] std::vector<double> volumes(const Mesh& mesh) const;
};

bool is_closed(const Mesh& mesh);
/// Less that of cavities.
double volume_of(const Mesh& mesh);

/// Makes equal positions one vertex. The mesh has no normals.
void weld(Mesh& mesh);

/// Keeps the triangles that `kept` marks, and the vertices that they use.
void keep_triangles(Mesh& mesh, const std::vector<bool>& kept);

/// Splits the halves of rectangles that lie along the axes, at each vertex on their sides.
void split_t_junctions(Mesh& mesh);

/// Parts the sheets of a surface that share an edge or a vertex, moving them by about `gap`, or by the least
/// that floats allow. Afterwards each edge of a closed mesh has two triangles, and each vertex one fan.
void unpinch(Mesh& mesh, double gap);

void relax(Mesh& mesh, int rounds, const Progress& progress);

/// Takes away what lies beyond the plane, and caps each closed loop that this opens.
void cut(Mesh& mesh, Plane plane);

/// See number_pieces.
std::vector<uint32_t> piece_of_each_triangle(const Mesh& mesh);
/// Applies RefineDesc::pieces and RefineDesc::dropped_pieces.
Result<> choose_pieces(Mesh& mesh, std::span<const uint32_t> kept, std::span<const uint32_t> dropped);
/// The shell with the most volume, or with the most area if any is open.
void keep_largest(Mesh& mesh);

/// Aims at `target` triangles. With `one_piece`, any part that comes loose is dropped.
void simplify(Mesh& mesh, size_t target, bool one_piece);

}  // namespace scree::mesh_tools
