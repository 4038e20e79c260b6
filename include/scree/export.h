// Module: formats
// Meshes and models for other programs. As in files.h, each call waits for the disk, an output appears whole
// or not at all, and each error starts with the file's path.
#pragma once

#include <scree/material.h>
#include <scree/mesh.h>
#include <scree/model.h>
#include <scree/progress.h>
#include <scree/result.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace scree {

inline constexpr uint64_t kMaxGlbBytes = 4'000'000'000;      ///< Of the vertices and triangles in a .glb.
inline constexpr uint64_t kMaxVoxExportCells = 500'000'000;  ///< Those that are not air.

/// Writes a .glb, .obj, .ply or .stl file, as the extension says. A world's mesh is turned so that z is up in
/// .stl, and a scan's so that the head is up in .glb, where millimeters become meters. An .stl file has no
/// room for Mesh::origin, and names it in its header. A mesh with no triangles is an error.
///
/// The looks of an .obj go in a .mtl file beside it. That takes a free name, unless the .obj that is replaced
/// has one that Scree wrote, that is unchanged and that is not among `inputs`.
Result<> write_mesh(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress = {},
                    std::span<const std::filesystem::path> inputs = {});

struct VoxReport {
    size_t looks = 0;       ///< The distinct looks of the model's cells.
    size_t kept_looks = 0;  ///< Those that the file has: at most 255. The others became the nearest of these.
    size_t moved_looks = 0;  ///< Those that lost their `vox_index` to another look with more cells.
};

/// Writes a MagicaVoxel scene that stands centered on the ground. Cells without a color of their own get the
/// look of their material in `materials`. A look with a `vox_index` is written at that palette index. A model
/// of nothing but air is an error.
Result<VoxReport> write_vox(const std::filesystem::path& path, const Model& model,
                            const MaterialTable& materials);

}  // namespace scree
