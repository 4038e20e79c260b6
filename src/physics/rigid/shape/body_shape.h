#pragma once

#include <scree/material.h>
#include <scree/movers.h>

#include <memory>

#include "physics/rigid/shape/hull.h"
#include "physics/shapes.h"

namespace scree::physics {

/// A cell is an eighth of a meter wide.
inline constexpr double kCubicMetersPerCell = 1.0 / 512;

/// How a mass is spread, in cells and in the model's axes.
struct MassDistribution {
    Vec3f center;  ///< From the center of the tight box.
    Mat3 covariance;
    Mat3 inertia;  ///< For a mass of 1.
    Mat3 inverse_inertia;
};

/// What a model is to physics.
struct BodyShape {
    Box tight;  ///< In the model's own coordinates.
    std::shared_ptr<const Hull> hull;
    double volume = 0;   ///< In cells.
    double density = 0;  ///< The mean of its cells', in kg/m³.
    MassDistribution uniform;
    MassDistribution by_materials;
    /// The model with its hollows plugged, once a body of this shape has been bailed.
    mutable std::shared_ptr<const Model> plugged;

    /// Fails for a model that is empty or too large. If it fills the same cells as `similar`, the two share
    /// their hull.
    [[nodiscard]] static Result<BodyShape> of(const Model& model, const MaterialTable& materials,
                                              const BodyShape* similar = nullptr);

    /// In kg.
    [[nodiscard]] double mass_of(const Body& body) const {
        constexpr double kLeastMass = 1e-4;
        return std::max(volume * kCubicMetersPerCell * (body.density > 0 ? body.density : density),
                        kLeastMass);
    }
    [[nodiscard]] const MassDistribution& distribution_of(const Body& body) const {
        return body.density > 0 ? uniform : by_materials;
    }
};

/// Of the box around the body's model, as it lies. It must have a model.
Vec3 size_of(const Body& body);
/// The cells that this box reaches into.
Box cells_around(const Body& body);

}  // namespace scree::physics
