// Module: engine
// All that an engine's world shows, for the writers of export.h: its cells, smooth terrain and bodies, and
// any live functions. The player, animals and blades of grass are not part of it, and neither is the floor
// that the sandbox puts under a model. Both calls wait for the GPU.
#pragma once

#include <scree/engine.h>
#include <scree/function.h>
#include <scree/mesher.h>

#include <span>

namespace scree {

struct ExportedCells {
    Model model;
    Box box;  ///< The world's bounds, up to its highest body; for a model in the sandbox, its own box and
              ///< what was built beyond it.
};

/// Smooth terrain and bodies become the cells whose centers they hold. `functions` are baked over the world.
[[nodiscard]] Result<ExportedCells> export_cells(Engine& engine,
                                                 std::span<const DistanceFunction> functions = {});

/// Smooth terrain keeps its triangles, and each body is meshed in its own frame and turned into place.
/// Lengths are in cells, whatever Notes::cell_mm says.
[[nodiscard]] Result<Mesh> export_mesh(Device& device, Engine& engine, const WorldMeshDesc& desc = {},
                                       std::span<const DistanceFunction> functions = {});

}  // namespace scree
