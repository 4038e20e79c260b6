// Rays against the cells of a body.
#pragma once

#include <scree/model.h>

#include <optional>

namespace scree::physics {

struct ModelHit {
    Int3 cell;
    Int3 normal;          ///< Of the face through which the ray entered the cell; zero if it started there.
    double distance = 0;  ///< From the origin to that face.
};

/// The first cell of a material in `hits` that a ray meets within `max_distance`, which may be infinite.
/// Everything is in the grid's coordinates. Air is never hit, and a ray that is not finite hits nothing.
[[nodiscard]] std::optional<ModelHit> cast_into(const CellGrid& grid, Vec3 origin, Vec3 unit_direction,
                                                double max_distance, const MaterialSet& hits);

}  // namespace scree::physics
