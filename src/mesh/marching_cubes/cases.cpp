// The surface crosses each face of a cube in up to two segments, which depend on that face's corners alone.
// The segments link up into loops, and each loop is filled with triangles.
#include "mesh/marching_cubes/cases.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <map>
#include <span>
#include <vector>

namespace scree {
namespace {

/// For each crossed edge, the next one around its loop.
using Links = std::map<uint32_t, uint32_t>;

struct Filling {
    double area = 0;
    std::vector<uint32_t> triangles;
};

uint32_t edge_between(uint32_t a, uint32_t b) {
    return cube_edge(a & b, static_cast<uint32_t>(std::countr_zero(a ^ b)));
}

Vec3 middle_of(uint32_t edge) {
    Vec3 middle;
    for (int axis = 0; axis < 3; ++axis) middle[axis] = edge_corner(edge) >> axis & 1;
    middle[static_cast<int>(edge_axis(edge))] = 0.5;
    return middle;
}

bool share_a_face(uint32_t a, uint32_t b) {
    const Vec3 between = (middle_of(a) + middle_of(b)) * 0.5;
    return std::min({between.x, between.y, between.z}) == 0 ||
           std::max({between.x, between.y, between.z}) == 1;
}

/// Walking counterclockwise around the face, each segment leads from an edge that goes in to one that comes
/// out. That leaves the inside on its right, and so winds every loop counterclockwise seen from outside.
void link_face(uint32_t inside, uint32_t axis, uint32_t side, Diagonals diagonals, Links& links) {
    const uint32_t u = 1U << (axis + 1) % 3;
    const uint32_t v = 1U << (axis + 2) % 3;
    const std::array<uint32_t, 4> ring =
        side == 1 ? std::array{0U, u, u | v, v} : std::array{0U, v, u | v, u};
    const auto corner = [&](uint32_t place) { return ring[place % 4] | side << axis; };
    const auto is_inside = [&](uint32_t place) { return (inside >> corner(place) & 1) != 0; };
    const uint32_t step = diagonals == Diagonals::kApart ? 1 : 3;
    for (uint32_t in = 0; in < 4; ++in) {
        if (is_inside(in) || !is_inside(in + 1)) continue;
        uint32_t out = in + step;
        while (!is_inside(out) || is_inside(out + 1)) out += step;
        links[edge_between(corner(in), corner(in + 1))] = edge_between(corner(out), corner(out + 1));
    }
}

/// The triangles of least area within a path whose ends are joined. The area is infinite if each choice has a
/// diagonal in a face, where the next cube might put the same one.
Filling fill(std::span<const uint32_t> path) {
    if (path.size() < 3) return {};
    constexpr double kTie = 1e-9;
    Filling best{.area = std::numeric_limits<double>::infinity()};
    const uint32_t first = path.front();
    const uint32_t last = path.back();
    for (size_t apex = 1; apex + 1 < path.size(); ++apex) {
        if (apex > 1 && share_a_face(first, path[apex])) continue;
        if (apex + 2 < path.size() && share_a_face(path[apex], last)) continue;
        Filling whole = fill(path.first(apex + 1));
        const Filling rest = fill(path.subspan(apex));
        const Vec3 tip = middle_of(path[apex]);
        whole.area += rest.area + length(cross(middle_of(first) - tip, middle_of(last) - tip)) / 2;
        if (whole.area + kTie >= best.area) continue;
        whole.triangles.insert(whole.triangles.end(), rest.triangles.begin(), rest.triangles.end());
        whole.triangles.push_back(first | path[apex] << kEdgeBits | last << 2 * kEdgeBits);
        best = std::move(whole);
    }
    return best;
}

}  // namespace

CaseTable make_case_table(Diagonals diagonals) {
    CaseTable table{};
    for (uint32_t inside = 0; inside < 256; ++inside) {
        Links links;
        for (uint32_t face = 0; face < 6; ++face) link_face(inside, face / 2, face % 2, diagonals, links);
        uint32_t& count = table[inside * kCaseWords + kCaseWords - 1];
        while (!links.empty()) {
            std::vector<uint32_t> loop;
            for (auto link = links.extract(links.begin()); link; link = links.extract(link.mapped())) {
                loop.push_back(link.key());
            }
            const Filling filling = fill(loop);
            assert(filling.triangles.size() + 2 == loop.size());
            for (const uint32_t triangle : filling.triangles) table[inside * kCaseWords + count++] = triangle;
        }
    }
    return table;
}

}  // namespace scree
