// Module: formats
// A .glb file of several named meshes. See export.h for what all writers promise.
#pragma once

#include <scree/mesh.h>
#include <scree/progress.h>
#include <scree/result.h>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace scree {

struct MeshNode {
    std::string name;              ///< Bytes that are not UTF-8 are replaced.
    std::optional<size_t> parent;  ///< The index of an earlier node.
    Vec3 pivot;                    ///< Where its origin is in the whole scene, in the meshes' units and axes.
    /// Relative to `pivot`, with a Mesh::origin of 0. Null for a group. Nodes that share one are instances.
    std::shared_ptr<const Mesh> mesh;
};

/// Writes a .glb file with one node for each of `nodes`, as write_mesh does for one mesh. The meshes must
/// have one MeshSpace, and at least one triangle among them. They share their materials.
Result<> write_mesh_nodes(const std::filesystem::path& path, std::span<const MeshNode> nodes,
                          const Progress& progress = {});

}  // namespace scree
