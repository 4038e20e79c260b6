// Copies of what an engine holds, in host memory. The calls that take an engine wait for the GPU.
#pragma once

#include <scree/engine.h>

#include "smooth/field.h"

namespace scree {

/// The cells over the world's bounds, without the floor that the sandbox puts under a model.
Result<Model> stored_cells(Engine& engine);

/// Grids with no cells if there is no smooth terrain.
Result<FieldLayers> smooth_samples(Engine& engine);
/// The tight box of the samples that are inside the terrain.
Box solid_box(const FieldLayers& samples);

/// A body, or each limb of each animal and character, as it is drawn.
PosedModel posed_body(const Body& body);
std::vector<PosedModel> posed_animals(Engine& engine);

/// Writes a cell for each of those samples where `model` has air or something loose.
void add_smooth_cells(Model& model, const FieldLayers& samples, const MaterialTable& materials);
/// Puts each flying cell into the first air at or above its place. `model` has the world's palette.
void add_flying_cells(Model& model, std::span<const FlyingCell> flying);
/// Writes a cell for each whose center lies in the posed model, where `model` has one of `yields`.
void add_posed_cells(Model& model, const PosedModel& posed, const MaterialSet& yields);
/// The same for a body, which takes the place of air and of what is loose.
void add_body_cells(Model& model, const Body& body, const MaterialTable& materials);

}  // namespace scree
