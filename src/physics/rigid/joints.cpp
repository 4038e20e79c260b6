#include "physics/rigid/joints.h"

#include <scree/limits.h>

#include "core/portable_math.h"
#include "core/try.h"

namespace scree::physics {
namespace {

/// The shortest rotation that takes z to a direction of length 1.
Rotation frame_along(Vec3 axis) {
    return axis.z < -0.999999 ? Rotation{{1, 0, 0}, 0} : normalized({{-axis.y, axis.x, 0}, 1 + axis.z});
}

Result<> check_joint_limits(JointKind kind, const JointLimits& limits) {
    if (kind == JointKind::kFixed || kind == JointKind::kRope)
        return fail("only a hinge, a ball or a slider has limits");
    const double most = kind == JointKind::kSlider ? 1e6 : std::numbers::pi + 1e-9;
    if (limits.low > limits.high) return fail("a joint's low limit is above its high one");
    if (limits.low >= -most && limits.high <= most) return {};
    return fail("a joint's limits must be within {}",
                kind == JointKind::kSlider ? "1,000,000 cells" : "half a turn, which is 180 degrees");
}

}  // namespace

Result<> check_joint(const Joint& joint) {
    const auto is_place = [](Vec3 point) {
        return is_finite(point) && length(point) <= 4.0 * kMaxCoordinate;
    };
    const auto is_within = [](double value, double low, double high) {
        return value >= low && value <= high;
    };
    if (joint.kind > JointKind::kRope) return fail("a joint's kind is not known");
    if (!is_place(joint.at) || !is_place(joint.to.value_or(Vec3{})) ||
        !is_within(joint.position, -1e10, 1e10))
        return fail("a joint needs a finite place");
    if (!is_finite(joint.axis) || !is_within(length(joint.axis), 1e-9, 1e9))
        return fail("a joint's axis must be finite, and not 0");
    if (joint.kind != JointKind::kRope && (joint.to || joint.length != 0))
        return fail("only a rope has a second end and a length");
    if (!is_within(joint.length, 0, 1e10)) return fail("a rope's length must be finite, and not negative");
    if (joint.motor && joint.kind != JointKind::kHinge && joint.kind != JointKind::kSlider)
        return fail("only a hinge or a slider has a motor");
    if (!is_within(joint.motor.value_or(0), -1e6, 1e6)) return fail("a motor's speed must be finite");
    if (!is_within(joint.motor_force, 0, 1e18) || !is_within(joint.break_force, 0, 1e18))
        return fail("a joint's forces must be finite, and not negative");
    return joint.limits ? check_joint_limits(joint.kind, *joint.limits) : Result<>();
}

JointState anchor_joint(const Joint& joint, int32_t a, int32_t b, std::span<const BodyState> bodies) {
    const Body world;
    const Body& body_a = bodies[a];
    const Body& body_b = b == kNoBody ? world : bodies[b];
    const Vec3 axis = normalize(joint.axis);
    const Rotation frame = frame_along(axis);
    const Vec3 start = joint.kind == JointKind::kRope && !joint.to ? body_a.position : joint.at;
    // The second anchor and frame are put where the first ones would be at a position of 0.
    const Vec3 end =
        joint.to.value_or(joint.at) - axis * (joint.kind == JointKind::kSlider ? joint.position : 0);
    const Rotation unwound =
        Rotation::about({0, 0, 1}, joint.kind == JointKind::kHinge ? -joint.position : 0);
    JointState made{joint,
                    {.body_a = a,
                     .body_b = b,
                     .on_a = body_a.rotation.inverse() * (start - body_a.position),
                     .on_b = body_b.rotation.inverse() * (end - body_b.position),
                     .frame_a = body_a.rotation.inverse() * frame,
                     .frame_b = body_b.rotation.inverse() * frame * unwound}};
    if (joint.kind == JointKind::kRope && joint.length == 0) made.length = length(start - end);
    describe_joint(made, bodies);
    return made;
}

void describe_joint(JointState& joint, std::span<const BodyState> bodies) {
    const Body world;
    const Body& a = bodies[joint.body_a];
    const Body& b = joint.body_b == kNoBody ? world : bodies[joint.body_b];
    const Vec3 end = b.position + b.rotation * joint.on_b;
    const Rotation frame_b = b.rotation * joint.frame_b;
    joint.a = a.id;
    joint.b = b.id;
    joint.at = a.position + a.rotation * joint.on_a;
    joint.axis = frame_b * Vec3{0, 0, 1};
    if (joint.kind == JointKind::kRope) joint.to = end;
    joint.position =
        joint_position(joint, to_vec3f(joint.at - end), matrix_of(to_quat(a.rotation * joint.frame_a)),
                       matrix_of(to_quat(frame_b)));
}

double joint_position(const Joint& joint, Vec3f error, const Mat3& frame_a, const Mat3& frame_b) {
    if (joint.kind == JointKind::kHinge) {
        // The angle jumps by a full turn where it is farthest from both limits.
        const double middle = joint.limits ? (joint.limits->low + joint.limits->high) / 2 : 0;
        const double angle = portable::atan2(dot(frame_a.x, frame_b.y), dot(frame_a.x, frame_b.x));
        return middle + portable::wrap_angle(angle - middle);
    }
    if (joint.kind == JointKind::kBall)
        return portable::atan2(length(cross(frame_a.z, frame_b.z)), dot(frame_a.z, frame_b.z));
    if (joint.kind == JointKind::kSlider) return dot(error, frame_b.z);
    return joint.kind == JointKind::kRope ? length(error) : 0;
}

bool is_driven(const Joint& joint) {
    constexpr double kAtLimit = 0.01;
    const double speed = joint.motor.value_or(0);
    if (speed == 0 || !joint.limits) return speed != 0;
    return (speed > 0 ? joint.limits->high - joint.position : joint.position - joint.limits->low) > kAtLimit;
}

}  // namespace scree::physics
