// How the cells of a body come apart: when some are removed, and when it is hit hard.
// Grids are at most 256 cells a side. Equal arguments give equal results on every platform.
#pragma once

#include <scree/model.h>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace scree::physics {

inline constexpr uint64_t kMaxCrumbCells = 12;  ///< A part of at most this many cells crumbles.
inline constexpr size_t kMaxFragments = 24;     ///< Models from one blow.

/// A single cell that has come loose.
struct Crumb {
    Int3 at;  ///< In the model's coordinates.
    Cell cell;
};

/// What a model has become. Each of its cells is in exactly one model or crumb.
struct Parts {
    /// The largest first. Each is in the coordinates of the input, with a tight grid and the input's palette.
    std::vector<std::shared_ptr<const Model>> models;
    std::vector<Crumb> crumbs;
};

/// Splits `after`, which is `before` with some cells removed or changed, where the removal has disconnected
/// it. Parts of `before` that shared no face with its largest one stay with the part that is nearest to them.
/// If nothing is disconnected, it costs little more than comparing the two grids.
[[nodiscard]] Parts split_model(const Model& before, Model after);

/// An impact on a body, in its model's coordinates.
struct Blow {
    Vec3 point;
    Vec3 normal;            ///< Of length 1. Its sign does not matter.
    double speed = 0;       ///< Of approach, in cells a second.
    double mass_share = 1;  ///< The impulse, divided by the body's mass and by `speed`: from 0 to 1.
    uint64_t seed = 0;
};

/// A material's strength runs from 0, which shatters at a touch, to 1, which never breaks by impact.
using StrengthOf = std::function<double(MaterialId)>;

/// A material of this strength, in a model whose grid has this size, holds while speed * sqrt(mass_share) is
/// at most the result, which may be infinite. Larger things break more easily. The default size gives the
/// bound for all sizes.
[[nodiscard]] double least_breaking_speed(double strength, Int3 size = {256, 256, 256});

/// The least strength among a model's cells. It reads them all, so keep the result for least_breaking_speed.
[[nodiscard]] double weakest_strength(const Model& model, const StrengthOf& strength);

/// Breaks a model into at most kMaxFragments face-connected models, and crumbs; or gives none if it holds.
/// Cells that withstand the blow stay joined wherever they share a face.
[[nodiscard]] std::optional<Parts> fracture_model(const Model& model, const Blow& blow,
                                                  const StrengthOf& strength);

}  // namespace scree::physics
