#pragma once

#include <scree/material.h>
#include <scree/movers.h>

#include <vector>

#include "physics/shapes.h"

namespace scree::physics {

/// A model's cells as few boxes. Lengths are in cells.
struct BodyShape {
    Vec3 center;              ///< Of the model's tight box, in its own coordinates.
    Vec3 to_mass;             ///< From there to the center of mass.
    std::vector<Aabb> boxes;  ///< Counted from the center of mass.
    double volume = 0;
    Vec3 inertia;  ///< About each axis, for a mass of 1.
    double density = 0;
    double radius = 0;  ///< Around the center of mass.

    /// Fails for a model that is empty or too large.
    [[nodiscard]] static Result<BodyShape> of(const Model& model, const MaterialTable& materials);
};

/// Of the box around the body's model, as it lies. It must have a model.
Vec3 size_of(const Body& body);
/// The cells that this box reaches into.
Box cells_around(const Body& body);

}  // namespace scree::physics
