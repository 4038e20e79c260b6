#pragma once

#include <scree/terrain.h>
#include <scree/view.h>

namespace scree::scene {

/// A pleasant place to begin in a valley, near its origin.
struct Outlook {
    Vec3 ground;
    double yaw = 0;  ///< Of the best view from there, as a player's.
    Camera camera;
};

/// Waits for the GPU.
Result<Outlook> find_outlook(Device& device, const Valley& valley, uint64_t seed);

}  // namespace scree::scene
