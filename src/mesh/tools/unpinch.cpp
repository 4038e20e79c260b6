// An STL file joins triangles only by position, so sheets that touch must be moved apart to be told apart.
//
// The triangles at each edge are paired across the solid between them. Those pairs link the corners around a
// vertex into fans, and each fan gets a vertex of its own. That is not enough where both ends of a shared
// edge keep a single fan, as between a floor and a ceiling, so each pair also gets a vertex in the edge's
// middle.
#include <algorithm>
#include <numbers>

#include "core/buckets.h"
#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// A corner also stands for the edge from it to the next.
class Unpincher {
public:
    Unpincher(Mesh& mesh, double gap)
        : mesh_(mesh), gap_(gap), fans_(mesh.indices.size()), middles_(mesh.indices.size(), kNone) {}

    void link_edges() {
        const size_t vertex_count = mesh_.positions.size();
        const auto upper = [&](uint32_t edge) { return std::max(start(edge), end(edge)); };
        const Buckets by_lower(mesh_.indices.size(), vertex_count,
                               [&](uint32_t edge) { return std::min(start(edge), end(edge)); });
        std::vector<uint32_t> edges;
        for (size_t vertex = 0; vertex < vertex_count; ++vertex) {
            edges.assign(by_lower[vertex].begin(), by_lower[vertex].end());
            std::ranges::sort(edges, {}, [&](uint32_t edge) { return std::pair(upper(edge), edge); });
            for (size_t first = 0, last = 0; first < edges.size(); first = last) {
                while (last < edges.size() && upper(edges[last]) == upper(edges[first])) ++last;
                link(std::span(edges).subspan(first, last - first));
            }
        }
    }

    void part_fans() {
        std::vector<uint32_t> fan_counts(mesh_.positions.size());
        for (uint32_t corner = 0; corner < mesh_.indices.size(); ++corner) {
            if (fans_.find(corner) == corner) ++fan_counts[start(corner)];
        }
        std::vector<uint32_t> moved;
        for (uint32_t corner = 0; corner < mesh_.indices.size(); ++corner) {
            if (fan_counts[start(corner)] > 1) moved.push_back(corner);
        }
        std::ranges::stable_sort(moved, {}, [&](uint32_t corner) { return fans_.find(corner); });
        std::vector<uint32_t> indices = mesh_.indices;
        for (size_t first = 0, last = 0; first < moved.size(); first = last) {
            // The wings add up to the way that the fan leans, however it is cut into triangles.
            Vec3 way;
            for (; last < moved.size() && fans_.find(moved[last]) == moved[first]; ++last) {
                way = way + wing(moved[last]) + wing(previous_corner(moved[last]));
                indices[moved[last]] = static_cast<uint32_t>(mesh_.positions.size());
            }
            add_vertex(start(moved[first]), start(moved[first]), way);
        }
        mesh_.indices = std::move(indices);
    }

    void split_at_middles() {
        std::vector<uint32_t> indices;
        std::vector<uint32_t> looks;
        for (uint32_t edge = 0; edge < mesh_.indices.size(); edge += 3) {
            split({start(edge), start(edge + 1), start(edge + 2)},
                  {middles_[edge], middles_[edge + 1], middles_[edge + 2]}, indices);
            if (!mesh_.looks.empty()) looks.resize(indices.size() / 3, mesh_.looks[edge / 3]);
        }
        mesh_.indices = std::move(indices);
        mesh_.looks = std::move(looks);
    }

private:
    using Three = std::array<uint32_t, 3>;

    [[nodiscard]] uint32_t start(uint32_t edge) const { return mesh_.indices[edge]; }
    [[nodiscard]] uint32_t end(uint32_t edge) const { return mesh_.indices[next_corner(edge)]; }
    [[nodiscard]] Vec3 at(uint32_t vertex) const { return to_vec3(mesh_.positions[vertex]); }
    [[nodiscard]] Vec3 normal(uint32_t edge) const {
        return unit_or_zero(triangle_of(mesh_, edge / 3).cross_product());
    }
    /// The direction from an edge straight into its triangle.
    [[nodiscard]] Vec3 wing(uint32_t edge) const {
        return cross(normal(edge), unit_or_zero(at(end(edge)) - at(start(edge))));
    }

    /// The angle through the solid behind the triangle of `edge`, to that of `other`.
    [[nodiscard]] double angle_between(uint32_t edge, uint32_t other) const {
        const double angle = std::atan2(-dot(wing(other), normal(edge)), dot(wing(other), wing(edge)));
        return angle < 0 ? angle + 2 * std::numbers::pi : angle;
    }

    /// Adds a vertex halfway between two others, moved a little along `way`.
    void add_vertex(uint32_t a, uint32_t b, Vec3 way) {
        const double most = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
        const Vec3 middle = (at(a) + at(b)) * 0.5;
        const double reach = std::max({std::abs(middle.x), std::abs(middle.y), std::abs(middle.z)});
        const double step = most > 1e-6 ? std::max(gap_, reach * 0x1p-22) / most : 0;
        mesh_.positions.push_back(to_float3(middle + way * step));
        if (!mesh_.normals.empty()) mesh_.normals.push_back(mesh_.normals[a]);
    }

    void join(uint32_t edge, uint32_t other) {
        const bool opposite = start(edge) != start(other);
        fans_.join(edge, opposite ? next_corner(other) : other);
        fans_.join(next_corner(edge), opposite ? other : next_corner(other));
    }

    /// `edges` all lie between the same two vertices.
    void link(std::span<uint32_t> edges) {
        const uint32_t from = start(edges[0]);
        const auto is_forward = [&](uint32_t edge) { return start(edge) == from; };
        // Where a face goes on behind glass, the edges do not pair up, and the sheets stay together.
        if (edges.size() == 2 ||
            2 * static_cast<size_t>(std::ranges::count_if(edges, is_forward)) != edges.size()) {
            for (const uint32_t other : edges.subspan(1)) join(edges[0], other);
            return;
        }
        std::ranges::stable_partition(edges, is_forward);
        const size_t pairs = edges.size() / 2;
        for (size_t pair = 0; pair < pairs; ++pair) {
            const uint32_t edge = edges[pair];
            const std::span<uint32_t> free = edges.subspan(pairs + pair);
            std::swap(free[0], *std::ranges::min_element(
                                   free, {}, [&](uint32_t other) { return angle_between(edge, other); }));
            join(edge, free[0]);
            middles_[edge] = middles_[free[0]] = static_cast<uint32_t>(mesh_.positions.size());
            add_vertex(start(edge), end(edge), wing(edge) + wing(free[0]));
        }
    }

    static void split(Three corners, Three middles, std::vector<uint32_t>& indices) {
        for (size_t a = 0; a < 3; ++a) {
            if (middles[a] == kNone) continue;
            const size_t b = (a + 1) % 3;
            const size_t c = (a + 2) % 3;
            split({corners[a], middles[a], corners[c]}, {kNone, kNone, middles[c]}, indices);
            split({middles[a], corners[b], corners[c]}, {kNone, middles[b], kNone}, indices);
            return;
        }
        indices.insert(indices.end(), corners.begin(), corners.end());
    }

    Mesh& mesh_;
    double gap_;
    Sets fans_;                      ///< Of corners.
    std::vector<uint32_t> middles_;  ///< For each edge, the vertex that is to split it.
};

}  // namespace

void unpinch(Mesh& mesh, double gap) {
    const size_t vertex_count = mesh.positions.size();
    Unpincher unpincher(mesh, gap);
    unpincher.link_edges();
    unpincher.part_fans();
    if (mesh.positions.size() == vertex_count) return;
    unpincher.split_at_middles();
    keep_triangles(mesh, std::vector(triangle_count(mesh), true));
}

}  // namespace scree::mesh_tools
