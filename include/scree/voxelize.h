// Module: mesh
#pragma once

#include <scree/model.h>
#include <scree/progress.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr uint64_t kMaxMeshFileBytes = uint64_t{2} << 30;
inline constexpr uint64_t kMaxMeshFileTriangles = 50'000'000;  ///< In all instances together.
inline constexpr int kMaxTextureSide = 16384;
inline constexpr double kMaxVoxelizedArea = 100'000'000;  ///< Of the triangles, in faces of cells.

struct VoxelizeDesc {
    int cells = 128;     ///< Along the mesh's longest side.
    bool shell = false;  ///< Keeps the cells that the surface touches, not those whose centers are inside.
    /// Whether the file's z is up, and not its y. By default that holds for .stl alone.
    std::optional<bool> z_up;
    Progress progress;
};

struct VoxelizedMesh {
    Model model;  ///< Cells of kStone in the mesh's colors. Its box is the mesh's, and starts at (0, 0, 0).
    std::vector<std::string> warnings;  ///< For the user, a line each.
    std::vector<std::filesystem::path>
        files;  ///< The others that were read: materials, buffers and textures.
};

/// Turns an .obj, .stl, .ply, .glb or .gltf file into cells, with y up. Holes and overlapping parts do no
/// harm, and a mesh that encloses nothing becomes a shell. Waits for the disk; errors start with the path.
[[nodiscard]] Result<VoxelizedMesh> voxelize_mesh(const std::filesystem::path& path,
                                                  const VoxelizeDesc& desc = {});

}  // namespace scree
