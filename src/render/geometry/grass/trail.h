#pragma once

#include <scree/land.h>

#include <deque>
#include <span>

namespace scree::grass {

/// Remembers where feet and bodies have been, until the grass there has recovered.
class Trail {
public:
    void tick(std::span<const Sphere> pressing);
    /// Returns the current footprints first, then the older ones.
    [[nodiscard]] std::vector<Footprint> footprints(std::span<const Sphere> pressing) const;

private:
    std::deque<std::vector<Sphere>> past_;  ///< The newest is first.
    uint64_t ticks_ = 0;
};

}  // namespace scree::grass
