#pragma once

#include <scree/movers.h>

#include <span>
#include <vector>

#include "render/frame.h"

namespace scree {

/// Finds the motion vectors of posed models, which have no ids, by matching each with one of the last frame.
class PoseHistory {
public:
    struct Pose {
        uint64_t model = 0;  ///< Equal for the instances of one model.
        Vec3 origin;         ///< The model's local origin, in world space.
        Rotation rotation;
        double scale = 1;
        Vec3 center;  ///< Of its bounding sphere, in world space.
        double radius = 0;
    };

    /// Starts the next frame. Gives for each pose the transform back to the last frame, in positions relative
    /// to `eye`, or nothing at all if none has moved.
    [[nodiscard]] std::vector<Motion> advance(std::vector<Pose> poses, Vec3 eye);

private:
    std::vector<Pose> past_;
};

}  // namespace scree
