// A joint's anchors and frames, and how they follow from what a game gives.
#pragma once

#include <span>

#include "core/mover_state.h"
#include "physics/rigid/float_math.h"

namespace scree::physics {

/// Whether its numbers are valid. It does not look at the bodies.
Result<> check_joint(const Joint& joint);

/// Anchors a joint to the bodies with these indices, as they now lie. `b` may be kNoBody.
[[nodiscard]] JointState anchor_joint(const Joint& joint, int32_t a, int32_t b,
                                      std::span<const BodyState> bodies);

/// Brings the fields that a game sees up to date with the bodies: ids, anchors, axis and position.
void describe_joint(JointState& joint, std::span<const BodyState> bodies);

/// See Joint::position. `error` goes from b's anchor to a's, and the frames are in the world's axes.
[[nodiscard]] double joint_position(const Joint& joint, Vec3f error, const Mat3& frame_a,
                                    const Mat3& frame_b);

/// Whether its motor has somewhere to go, so that its bodies must not sleep.
[[nodiscard]] bool is_driven(const Joint& joint);

}  // namespace scree::physics
