// What the solvers of contacts and of joints share.
#pragma once

#include <numbers>

#include "physics/rigid/body_frame.h"

namespace scree::physics {

inline constexpr int kSubsteps = 4;
inline constexpr float kSubstepSeconds = kTickSecondsF / kSubsteps;

/// A spring and damper, as the coefficients of an implicit substep. The default is rigid, and has no spring.
struct Softness {
    float rate = 0;  ///< The speed with which one cell of error is undone.
    float mass = 1;
    float impulse = 0;

    [[nodiscard]] static constexpr Softness of(float hertz, float damping_ratio) {
        const float omega = 2 * std::numbers::pi_v<float> * hertz;
        const float damping = 2 * damping_ratio + kSubstepSeconds * omega;
        const float stiffness = kSubstepSeconds * omega * damping;
        return {omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
    }
};

/// Of a center of mass. Each vector can be loaded as four lanes.
struct BodyMotion {
    alignas(16) Vec3f velocity;
    alignas(16) Vec3f spin;
    alignas(16) Vec3f moved;   ///< Since the start of the tick.
    alignas(16) Vec3f turned;  ///< Likewise, as a rotation vector.
};

/// One slot of the solver.
struct SolverBody {
    BodyMotion motion;
    float inverse_mass = 0;  ///< 0 for what no impulse moves.
    Mat3 inverse_inertia;    ///< In the world's axes.
    Vec3f acceleration;
    Vec3f angular_acceleration;
};

}  // namespace scree::physics
