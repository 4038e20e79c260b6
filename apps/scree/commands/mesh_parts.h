// A .glb with one node for each named part of a .vox file.
#pragma once

#include <scree/mesh_nodes.h>
#include <scree/vox_source.h>

#include "commands/commands.h"

namespace scree::cli {

/// Writes `options.output` and gives its nodes, if `source` has named parts and the options allow it.
/// Otherwise it warns of what one merged mesh will lose, and gives none.
Result<std::vector<MeshNode>> write_mesh_parts(const MeshOptions& options, Device& device, Engine& engine,
                                               VoxSource& source, const WorldMeshDesc& desc);

/// Prints the report of `mesh`. Each instance counts, and parts are measured apart even where they touch.
Result<> report_parts(const MeshOptions& options, std::span<const MeshNode> nodes);

}  // namespace scree::cli
