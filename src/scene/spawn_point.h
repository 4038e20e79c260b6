#pragma once

#include <scree/terrain.h>
#include <scree/view.h>

namespace scree::scene {

/// A pleasant place to begin in a valley, near its origin.
struct SpawnPoint {
    Vec3 ground;
    double yaw = 0;  ///< Of the best view from there, as a player's.
    Camera camera;
};

/// Waits for the GPU.
Result<SpawnPoint> find_spawn_point(Device& device, const Valley& valley, uint64_t seed);

}  // namespace scree::scene
