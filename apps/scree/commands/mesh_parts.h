// `scree mesh` for a .vox file with named parts: a .glb with one node for each.
#pragma once

#include "commands/commands.h"
#include "session.h"

namespace scree::cli {

/// Writes the output and prints the report, if the world came from such a file and the options allow it.
/// Otherwise it warns of what one merged mesh will lose, and returns false.
Result<bool> mesh_by_parts(const MeshOptions& options, Session& session, const WorldMeshDesc& desc);

}  // namespace scree::cli
