#include "scan/surface.h"

#include <algorithm>

namespace scree::test {
namespace {

template <class T>
bool sort_and_find_twins(std::vector<T>& items) {
    std::ranges::sort(items);
    return std::ranges::adjacent_find(items) != items.end();
}

}  // namespace

Vec3 to_vec3(const Float3& v) { return {v[0], v[1], v[2]}; }

double area_of(const Mesh& mesh) {
    double area = 0;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t i) { return to_vec3(mesh.positions[mesh.indices[first + i]]); };
        area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return area;
}

Surface measure(const Mesh& mesh) {
    Surface surface;
    const auto require = [&](bool holds, const char* flaw) {
        if (!holds && surface.flaw.empty()) surface.flaw = flaw;
    };
    std::vector<uint64_t> edges;
    std::vector<std::array<uint32_t, 3>> triangles;
    std::vector<bool> used(mesh.positions.size());
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::array<uint32_t, 3> triangle{};
        std::array<Vec3, 3> corners;
        for (size_t i = 0; i < 3; ++i) {
            triangle[i] = mesh.indices[first + i];
            corners[i] = to_vec3(mesh.positions.at(triangle[i]));
            used[triangle[i]] = true;
            edges.push_back(uint64_t{triangle[i]} << 32 | mesh.indices[first + (i + 1) % 3]);
        }
        const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        require(length(normal) > 0, "a triangle with no area");
        surface.volume += dot(normal, corners[0] - to_vec3(mesh.positions[0])) / 6;
        std::ranges::sort(triangle);
        triangles.push_back(triangle);
    }
    require(!sort_and_find_twins(triangles), "a doubled triangle");
    require(!sort_and_find_twins(edges), "an edge that two triangles run along the same way");
    for (const uint64_t edge : edges) {
        if (!std::ranges::binary_search(edges, edge << 32 | edge >> 32)) ++surface.open_edges;
    }
    std::vector<Float3> positions = mesh.positions;
    require(!sort_and_find_twins(positions), "two vertices in one place");
    require(std::ranges::count(used, false) == 0, "an unused vertex");
    require(mesh.normals.size() == mesh.positions.size(), "missing normals");
    for (const Float3& normal : mesh.normals) {
        require(std::abs(length(to_vec3(normal)) - 1) < 1e-5, "a normal whose length is not 1");
    }
    return surface;
}

}  // namespace scree::test
