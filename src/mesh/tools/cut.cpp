// Clips a mesh against a plane, and closes the openings with flat caps.
#include <algorithm>
#include <unordered_map>

#include "core/polygon.h"
#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

/// The plane, moved inward by a hair into the widest gap between vertices, so that it passes through none.
Plane clear_of_vertices(const Mesh& mesh, Plane plane) {
    const auto [low, high] = extent_of(mesh.positions);
    const double window = length(high - low) * 0x1p-16 + length(max(-low, high)) * 0x1p-18;
    std::vector<double> depths{0, window};
    for (const Float3& position : mesh.positions) {
        const double depth = -plane.height_of(to_vec3(position));
        if (depth > -window && depth < window) depths.push_back(std::max(depth, 0.0));
    }
    if (depths.size() == 2) return plane;
    std::ranges::sort(depths);
    size_t widest = 1;
    for (size_t i = 2; i < depths.size(); ++i) {
        if (depths[i] - depths[i - 1] > depths[widest] - depths[widest - 1]) widest = i;
    }
    return {plane.normal, plane.offset - std::midpoint(depths[widest - 1], depths[widest])};
}

class Cutter {
public:
    Cutter(Mesh& mesh, const Plane& plane)
        : mesh_(mesh), plane_(plane), first_new_(static_cast<uint32_t>(mesh.positions.size())) {}

    void run() {
        const std::vector<uint32_t> indices = std::exchange(mesh_.indices, {});
        const std::vector<uint32_t> looks = std::exchange(mesh_.looks, {});
        for (size_t triangle = 0; triangle < indices.size() / 3; ++triangle)
            clip(&indices[3 * triangle], looks.empty() ? std::nullopt : std::optional(looks[triangle]));
        add_caps();
        keep_triangles(mesh_, std::vector(triangle_count(mesh_), true));
    }

private:
    using LookIndex = std::optional<uint32_t>;
    static constexpr uint32_t kNoNext = UINT32_MAX;

    /// A new vertex, on the rim of a cap.
    struct RimPoint {
        uint32_t next = kNoNext;  ///< Among the rim points, counterclockwise seen from outside.
        LookIndex look;
    };

    [[nodiscard]] double height_of(uint32_t vertex) const {
        return plane_.height_of(to_vec3(mesh_.positions[vertex]));
    }

    void add(uint32_t a, uint32_t b, uint32_t c, LookIndex look) {
        mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
        if (look) mesh_.looks.push_back(*look);
    }

    /// The vertex where an edge meets the plane. It takes the cap's normal, because the cap has no other
    /// vertices.
    uint32_t crossing(uint32_t inside, uint32_t outside) {
        const auto [found, is_new] =
            crossings_.try_emplace(uint64_t{inside} << 32 | outside, mesh_.positions.size());
        if (!is_new) return found->second;
        const Vec3 from = to_vec3(mesh_.positions[inside]);
        const double share = height_of(inside) / (height_of(inside) - height_of(outside));
        mesh_.positions.push_back(to_float3(from + (to_vec3(mesh_.positions[outside]) - from) * share));
        if (!mesh_.normals.empty()) mesh_.normals.push_back(to_float3(plane_.normal));
        rim_.emplace_back();
        return found->second;
    }

    void clip(const uint32_t* corners, LookIndex look) {
        std::array<uint32_t, 4> kept{};
        size_t count = 0;
        std::optional<uint32_t> exit;
        std::optional<uint32_t> entry;
        for (size_t k = 0; k < 3; ++k) {
            const uint32_t from = corners[k];
            const uint32_t to = corners[(k + 1) % 3];
            const bool inside = height_of(from) < 0;
            if (inside) kept[count++] = from;
            if (inside == (height_of(to) < 0)) continue;
            kept[count++] = (inside ? exit : entry).emplace(inside ? crossing(from, to) : crossing(to, from));
        }
        for (size_t k = 2; k < count; ++k) add(kept[0], kept[k - 1], kept[k], look);
        if (exit && entry) rim_[*entry - first_new_] = {*exit - first_new_, look};
    }

    /// Where the surface was open, the rim is not a loop, and gets no cap.
    void add_caps() {
        const Vec3 normal = plane_.normal;
        const Vec3 right = normalize(cross(std::abs(normal.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, normal));
        const Vec3 up = cross(normal, right);
        std::vector<PolygonCorner> corners(rim_.size());
        std::vector<bool> seen(rim_.size());
        for (uint32_t first = 0; first < rim_.size(); ++first) {
            std::vector<uint32_t> chain;
            uint32_t at = first;
            for (; at != kNoNext && !seen[at]; at = rim_[at].next) seen[chain.emplace_back(at)] = true;
            for (const uint32_t point : chain) {
                const Vec3 position = to_vec3(mesh_.positions[first_new_ + point]);
                corners[point] = {dot(right, position), dot(up, position),
                                  at == first ? rim_[point].next : point};
            }
        }
        for (const auto& [a, b, c] : triangulate(corners))
            add(first_new_ + a, first_new_ + b, first_new_ + c, rim_[a].look);
    }

    Mesh& mesh_;
    Plane plane_;
    uint32_t first_new_;
    std::unordered_map<uint64_t, uint32_t> crossings_;
    std::vector<RimPoint> rim_;
};

}  // namespace

void cut(Mesh& mesh, Plane plane) { Cutter(mesh, clear_of_vertices(mesh, plane)).run(); }

}  // namespace scree::mesh_tools
