// Numbers the pieces of a mesh by size, and keeps or drops some.
#include <algorithm>
#include <cmath>

#include "core/try.h"
#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

/// The x at which a line along x through `point` meets a triangle, its border included; or NaN.
double crossing_along_x(const MeshTriangle& triangle, Vec3 point) {
    const Vec3 a = triangle.a - point;
    const Vec3 b = triangle.b - point;
    const Vec3 c = triangle.c - point;
    const Vec3 weights{cross(b, c).x, cross(c, a).x, cross(a, b).x};
    const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
    if ((least < 0) == (most > 0)) return NAN;
    return point.x + dot(weights, {a.x, b.x, c.x}) / (weights.x + weights.y + weights.z);
}

class Pieces {
public:
    /// Numbers the outer shells. Cavities have the number 0.
    explicit Pieces(const Mesh& mesh)
        : mesh_(mesh), closed_(is_closed(mesh)), shells_(mesh, mesh.normals.empty() && !closed_) {
        std::vector<double> sizes(shells_.count());
        if (closed_) sizes = shells_.volumes(mesh);
        for (size_t t = 0; !closed_ && t < triangle_count(mesh); ++t)
            sizes[shell_of(t)] += triangle_of(mesh, t).area();
        std::vector<uint32_t> order(sizes.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::stable_sort(order, std::greater{}, [&](uint32_t shell) { return sizes[shell]; });
        numbers_.resize(sizes.size());
        for (const uint32_t shell : order) {
            if (count_ == 0 || sizes[shell] >= 0) numbers_[shell] = ++count_;
        }
    }

    /// Gives each cavity the number of the piece around it. A ray that leaves a cavity at its greatest x runs
    /// through that piece, so it first meets the piece's outer shell or another of its cavities.
    void number_cavities() {
        std::vector<Probe> probes = cavity_probes();
        if (probes.empty()) return;
        const auto y_of = [](const Probe& probe) { return probe.start.y; };
        std::ranges::sort(probes, {}, y_of);
        for (size_t t = 0; t < triangle_count(mesh_); ++t) {
            const MeshTriangle triangle = triangle_of(mesh_, t);
            const Vec3 low = min(triangle.a, min(triangle.b, triangle.c));
            const Vec3 high = max(triangle.a, max(triangle.b, triangle.c));
            for (auto probe = std::ranges::lower_bound(probes, low.y, {}, y_of);
                 probe != probes.end() && probe->start.y <= high.y; ++probe) {
                if (probe->start.z < low.z || probe->start.z > high.z || probe->shell == shell_of(t))
                    continue;
                const double x = crossing_along_x(triangle, probe->start);
                if (x > probe->start.x && x < probe->hit_x)
                    std::tie(probe->hit_x, probe->hit_shell) = std::pair(x, shell_of(t));
            }
        }
        // A cavity that is hit reaches to a greater x, so in this order it has its number already.
        std::ranges::sort(probes, std::greater{}, [](const Probe& probe) { return probe.start.x; });
        for (const Probe& probe : probes) numbers_[probe.shell] = std::max(numbers_[probe.hit_shell], 1U);
    }

    [[nodiscard]] uint32_t count() const { return count_; }
    [[nodiscard]] uint32_t of_triangle(size_t triangle) const { return numbers_[shell_of(triangle)]; }

private:
    struct Probe {
        Vec3 start{-INFINITY, 0, 0};
        uint32_t shell = 0;
        double hit_x = INFINITY;
        uint32_t hit_shell = 0;
    };

    [[nodiscard]] uint32_t shell_of(size_t triangle) const {
        return shells_.of_vertex[mesh_.indices[3 * triangle]];
    }

    [[nodiscard]] std::vector<Probe> cavity_probes() const {
        std::vector<Probe> probes(shells_.count());
        for (const uint32_t vertex : mesh_.indices) {
            const uint32_t shell = shells_.of_vertex[vertex];
            const Vec3 at = to_vec3(mesh_.positions[vertex]);
            if (at.x > probes[shell].start.x)
                probes[shell] = {.start = at, .shell = shell, .hit_shell = shell};
        }
        std::erase_if(probes, [&](const Probe& probe) { return numbers_[probe.shell] != 0; });
        return probes;
    }

    const Mesh& mesh_;
    bool closed_;
    Shells shells_;
    std::vector<uint32_t> numbers_;  ///< For each shell.
    uint32_t count_ = 0;
};

}  // namespace

std::vector<uint32_t> piece_of_each_triangle(const Mesh& mesh) {
    Pieces pieces(mesh);
    pieces.number_cavities();
    std::vector<uint32_t> numbers(triangle_count(mesh));
    for (size_t t = 0; t < numbers.size(); ++t) numbers[t] = pieces.of_triangle(t);
    return numbers;
}

Result<> choose_pieces(Mesh& mesh, std::span<const uint32_t> kept, std::span<const uint32_t> dropped) {
    Pieces pieces(mesh);
    if (kept.empty()) pieces.number_cavities();
    std::vector<bool> stays(pieces.count() + 1, kept.empty());
    for (const auto& [numbers, stay] : {std::pair(kept, true), std::pair(dropped, false)}) {
        for (const uint32_t number : numbers) {
            if (number < 1 || number > pieces.count())
                return fail("there is no piece {}; the surface has {}", number, pieces.count());
            stays[number] = stay;
        }
    }
    std::vector<bool> triangles(triangle_count(mesh));
    for (size_t t = 0; t < triangles.size(); ++t) triangles[t] = stays[pieces.of_triangle(t)];
    keep_triangles(mesh, triangles);
    if (mesh.indices.empty()) return fail("no piece is left");
    return {};
}

void keep_largest(Mesh& mesh) {
    const Pieces pieces(mesh);
    std::vector<bool> kept(triangle_count(mesh));
    for (size_t t = 0; t < kept.size(); ++t) kept[t] = pieces.of_triangle(t) == 1;
    keep_triangles(mesh, kept);
}

}  // namespace scree::mesh_tools
