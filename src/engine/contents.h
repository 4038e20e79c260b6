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

/// Writes a cell for each of those samples where `model` has air or something loose.
void add_smooth_cells(Model& model, const FieldLayers& samples, const MaterialTable& materials);
/// The same, for each cell whose center lies in the body.
void add_body_cells(Model& model, const Body& body, const MaterialTable& materials);

}  // namespace scree
