#pragma once

#include <scree/renderer.h>

#include <deque>
#include <span>

#include "physics/rigid/dynamics.h"
#include "voxel/store.h"

namespace scree {

/// The flashes and the dust of the last few seconds. They are only drawn, and are no part of the state.
class Effects {
public:
    /// Raises dust where pieces have struck hard. `tick` is the world's.
    void note_impacts(std::span<const physics::Impact> impacts, std::span<const BodyState> bodies,
                      uint64_t tick);
    void add_to(Shot& shot, std::span<const BlastNote> blasts, uint64_t tick) const;

private:
    struct Cloud {
        Vec3 center;
        double radius = 0;  ///< When it is fully grown.
        uint64_t tick = 0;
    };
    std::deque<Cloud> clouds_;  ///< The oldest first.
};

}  // namespace scree
