// Module: engine
// All that an engine's world shows, for the writers of export.h: its cells, smooth terrain, bodies,
// animals and blades of grass, and any live functions. The player is the viewer, and is not part of it;
// neither is the floor that the sandbox puts under a model. All calls wait for the GPU.
#pragma once

#include <scree/engine.h>
#include <scree/function.h>
#include <scree/mesher.h>

#include <span>

namespace scree {

/// What an export has besides matter.
struct ExportDesc {
    bool animals = true;  ///< And characters.
    bool blades = true;
    /// Gives a mesh cubes for smoke, fire and other gases. Otherwise Engine::take_warnings tells what is left
    /// out. export_cells always keeps them.
    bool gas_cubes = false;
};

struct ExportedCells {
    Model model;
    Box box;  ///< The world's bounds, up to its highest body; for a model in the sandbox, its own box and
              ///< what was built beyond it.
};

/// Smooth terrain and bodies become the cells whose centers they hold, and so do animals, as painted stone,
/// and blades, as painted leaves. `functions` are baked over the world.
[[nodiscard]] Result<ExportedCells> export_cells(Engine& engine,
                                                 std::span<const DistanceFunction> functions = {},
                                                 const ExportDesc& parts = {});

/// Smooth terrain keeps its triangles, and each body or limb is meshed in its own frame and turned into
/// place. Lengths are in cells, whatever Notes::cell_mm says.
[[nodiscard]] Result<Mesh> export_mesh(Device& device, Engine& engine, const WorldMeshDesc& desc = {},
                                       std::span<const DistanceFunction> functions = {},
                                       const ExportDesc& parts = {});

/// Whether any blades of grass grow in the world.
[[nodiscard]] Result<bool> has_blades(Engine& engine);

}  // namespace scree
