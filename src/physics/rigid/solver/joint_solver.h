#pragma once

#include "core/mover_state.h"
#include "physics/rigid/solver/solver_body.h"

namespace scree::physics {

/// A joint that takes part in a tick. The joint's axis is the z of its two frames.
class JointConstraint {
public:
    /// `b` is null for the world. `joint` and both slots must outlive this.
    JointConstraint(JointState& joint, const BodyFrame& a, const BodyFrame* b, SolverBody& slot_a,
                    SolverBody& slot_b);

    /// Applies the impulses that the joint holds, where its anchors now are, in place of those applied
    /// before.
    void warm_start();
    /// One iteration.
    void solve(const Softness& softness);
    /// The greater of the force that it bears, and its torque over the radius of its first body.
    [[nodiscard]] float load() const;

private:
    /// One way in which the bodies can move against each other.
    struct Freedom {
        Vec3f linear;
        Vec3f angular;
    };

    void locate();
    void apply(Vec3f impulse, Vec3f torque);
    [[nodiscard]] Vec3f relative_velocity() const;
    [[nodiscard]] Vec3f response_to(Vec3f impulse) const;
    [[nodiscard]] float speed_along(const Freedom& freedom) const;
    [[nodiscard]] float mass_along(const Freedom& freedom) const;
    /// Gives the impulse that it has added to `held`.
    float lock(const Freedom& freedom, float error, float held, const Softness& softness);
    void drive();
    /// `sign` is 1 for a lower limit and -1 for an upper one, and `gap` how far off it is.
    void limit(float sign, float gap, float& held, const Softness& softness);
    void lock_turning(const Softness& softness);
    void lock_anchors(const Softness& softness);

    JointState* joint_;
    SolverBody* a_;
    SolverBody* b_;
    float radius_;

    // At the start of the tick. Arms count from the centers of mass.
    Vec3f start_arm_a_;
    Vec3f start_arm_b_;
    Vec3f start_error_;
    Quat start_frame_a_;
    Quat start_frame_b_;

    Vec3f arm_a_;
    Vec3f arm_b_;
    Vec3f error_;  ///< From b's anchor to a's.
    Mat3 frame_a_;
    Mat3 frame_b_;
    Freedom free_;        ///< Along which its motor and limits act,
    float position_ = 0;  ///< and how far it has gone.
    Vec3f applied_impulse_;
    Vec3f applied_torque_;
};

}  // namespace scree::physics
