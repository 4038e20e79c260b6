#include <meshoptimizer.h>

#include <algorithm>

#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

constexpr float kMaxError = 0.05F;   ///< As a share of the mesh's size.
constexpr double kMaxChange = 0.02;  ///< Of its volume, and of each side of the box around it.
constexpr size_t kMinTriangles = 4;

/// Marks all triangles but pairs that lie back to back, which is what a collapsed speck or fin ends as.
std::vector<bool> without_flaps(const Mesh& mesh) {
    struct Face {
        std::array<uint32_t, 3> vertices;  ///< Rising.
        bool reversed = false;
        uint32_t triangle = 0;
    };
    std::vector<Face> faces;
    for (uint32_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        Face face{.triangle = triangle};
        std::copy_n(&mesh.indices[3 * triangle], 3, face.vertices.begin());
        std::ranges::rotate(face.vertices, std::ranges::min_element(face.vertices));
        face.reversed = face.vertices[1] > face.vertices[2];
        if (face.reversed) std::swap(face.vertices[1], face.vertices[2]);
        faces.push_back(face);
    }
    std::ranges::stable_sort(faces, {}, &Face::vertices);
    std::vector<bool> kept(faces.size());
    std::vector<Face> unpaired;
    for (const Face& face : faces) {
        const bool pairs = !unpaired.empty() && unpaired.back().vertices == face.vertices &&
                           unpaired.back().reversed != face.reversed;
        if (pairs) {
            unpaired.pop_back();
        } else {
            unpaired.push_back(face);
        }
    }
    for (const Face& face : unpaired) kept[face.triangle] = true;
    return kept;
}

/// Returns the error that it came to.
float collapse_edges(Mesh& mesh, size_t target, float max_error) {
    float error = 0;
    // meshoptimizer keeps the seams between vertices that share a position, so it keeps the borders of looks.
    const LookVertices split = split_by_look(mesh);
    std::vector<Float3> positions;
    positions.reserve(split.sources.size());
    for (const uint32_t source : split.sources) positions.push_back(mesh.positions[source]);
    mesh.indices.resize(meshopt_simplify(mesh.indices.data(), split.indices.data(), split.indices.size(),
                                         positions[0].data(), positions.size(), sizeof(Float3),
                                         3 * std::max(target, kMinTriangles), max_error, 0, &error));
    if (!mesh.looks.empty()) mesh.looks.resize(triangle_count(mesh));
    for (size_t triangle = 0; triangle < mesh.looks.size(); ++triangle) {
        mesh.looks[triangle] = split.looks[mesh.indices[3 * triangle]];
    }
    for (uint32_t& index : mesh.indices) index = split.sources[index];

    // It opens no holes, but it does fold thin parts onto one another.
    keep_triangles(mesh, without_flaps(mesh));
    unpinch(mesh, extent_of(mesh.positions).longest_side() * 0x1p-16);
    return error;
}

bool keeps_shape(const Mesh& before, const Mesh& after, bool closed) {
    const Extent was = extent_of(before.positions);
    const Extent is = extent_of(after.positions);
    for (int axis = 0; axis < 3; ++axis) {
        const double change =
            std::abs(is.low[axis] - was.low[axis]) + std::abs(is.high[axis] - was.high[axis]);
        if (change > kMaxChange * (was.high[axis] - was.low[axis]) + 1e-6 * was.longest_side()) return false;
    }
    const double volume = volume_of(before);
    return !closed || std::abs(volume_of(after) - volume) <= kMaxChange * std::abs(volume);
}

}  // namespace

// A bound on the error does not keep a thin limb from collapsing, so it is tightened until the shape holds.
void simplify(Mesh& mesh, size_t target, bool one_piece) {
    constexpr int kMaxTries = 10;
    const bool closed = is_closed(mesh);
    float max_error = kMaxError;
    for (int tries = 0; tries < kMaxTries; ++tries) {
        Mesh simpler = mesh;
        max_error = std::min(collapse_edges(simpler, target, max_error), max_error) * 0.6F;
        if (simpler.indices.empty()) continue;
        // A strand that collapses to a line lets go of what hung on it.
        if (one_piece) keep_largest(simpler);
        if (!keeps_shape(mesh, simpler, closed)) continue;
        mesh = std::move(simpler);
        return;
    }
}

}  // namespace scree::mesh_tools
