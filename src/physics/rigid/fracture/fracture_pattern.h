// The pattern of cracks in a fracture: a Voronoi diagram with rough borders.
#pragma once

#include <span>
#include <vector>

#include "physics/rigid/fracture/model_components.h"

namespace scree::physics {

class FracturePattern {
public:
    static constexpr int kMaxSites = 24;

    /// Picks sites among `cells`: `near_count` that crowd toward the blow, and `spread_count` that are spread
    /// evenly. `cells` must not be empty.
    FracturePattern(std::span<const MaterialCells> cells, const Blow& blow, int near_count, int spread_count);

    /// The index of the site that is farthest from the blow.
    [[nodiscard]] int farthest_site() const { return farthest_; }
    /// Adds each of `cells` to the chunk of its site.
    void divide(Int3 brick, const BrickBits& cells, std::span<BrickBits, kMaxSites> chunks) const;

private:
    [[nodiscard]] Int3 warped_corner(Int3 brick) const;

    std::vector<Int3> sites_;
    int farthest_ = 0;
    uint32_t salt_;
};

}  // namespace scree::physics
