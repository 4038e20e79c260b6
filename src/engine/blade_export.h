// Adds the blades of grass that pictures show to an export. Both calls wait for the GPU.
#pragma once

#include <scree/engine.h>
#include <scree/mesh.h>

namespace scree {

/// The blade in the middle of each turf cell becomes a column of cells, where `model` has air.
Result<> add_blade_cells(Model& model, Engine& engine);
/// Each shade of each blade becomes a closed box.
Result<> add_blade_boxes(Mesh& mesh, Engine& engine, bool colors);

}  // namespace scree
