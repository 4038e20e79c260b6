// Module: mesh
// Work on meshes in host memory, between the meshers and write_mesh. No GPU is used.
#pragma once

#include <scree/mesh.h>
#include <scree/progress.h>
#include <scree/result.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace scree {

/// The steps of refine_mesh, in their order.
struct RefineDesc {
    /// Makes a mesh of cubes fit to print: no vertex is left on another triangle's edge, and cubes that touch
    /// only at an edge or a corner are moved a 4,096th of a cell apart. `relax` and `simplify` imply it,
    /// and so does `largest` on a closed mesh.
    bool seal = false;
    bool largest = false;  ///< Keeps only the shell with the most volume; with the most area, if any is open.
    int relax = 0;         ///< Rounds of smoothing. Each closed shell keeps its volume, and borders stay.
    /// The share of the triangles to keep, above 0 and at most 1. More are kept where the volume or the size
    /// would change by over 2%, a part would move by over 5% of the size, or a border between looks would be
    /// lost.
    double simplify = 1;
    double scale = 1;  ///< Above 0.
    Progress progress;
    /// Takes away what lies beyond each plane, and caps the cuts of a closed mesh. It comes before `largest`.
    std::vector<Plane> cuts;
    /// Keeps only these pieces, with their cavities filled. They are numbered after the cuts, as by
    /// number_pieces; `largest` adds piece 1. A number that no piece has is an error.
    std::vector<uint32_t> pieces;
    std::vector<uint32_t> dropped_pieces;  ///< Removes these pieces. The others keep their cavities.
    /// The edge of a cell, as in Notes::cell_mm. If set, it multiplies `scale`, and the result is in
    /// millimeters.
    std::optional<double> cell_mm;
};

/// A closed mesh stays closed. In a mesh without normals, equal positions always become one vertex. A mesh of
/// both cubes and smooth terrain loses its normals if it is sealed. A mesh that lies far out may get an
/// origin.
[[nodiscard]] Result<Mesh> refine_mesh(Mesh mesh, const RefineDesc& desc = {});

/// For each triangle, the number of its piece. A piece is an outer shell with the cavities in it. Piece 1 has
/// the most volume, or the most area if the mesh is open. Only shared vertices join triangles.
[[nodiscard]] Result<std::vector<uint32_t>> number_pieces(const Mesh& mesh);

/// In the mesh's own units and axes.
struct MeshMeasures {
    double area = 0;
    double volume = 0;    ///< Less that of cavities. It has a meaning only if the mesh is closed.
    Vec3 size;            ///< Of the box around it.
    uint64_t shells = 0;  ///< Sets of triangles that shared vertices join. A cavity is a shell of its own.
    bool closed = false;  ///< The surface has no border. The T-junctions of greedy quads are not borders.
};

[[nodiscard]] Result<MeshMeasures> measure_mesh(const Mesh& mesh);

}  // namespace scree
