#include "physics/rigid/solver/joint_solver.h"

#include "physics/rigid/joints.h"

namespace scree::physics {
namespace {

/// The greatest speed at which a joint that has been pulled apart closes, in cells a second.
constexpr float kMaxClosingSpeed = 120;

}  // namespace

JointConstraint::JointConstraint(JointState& joint, const BodyFrame& a, const BodyFrame* b,
                                 SolverBody& slot_a, SolverBody& slot_b)
    : joint_(&joint),
      a_(&slot_a),
      b_(&slot_b),
      radius_(a.hull().radius()),
      start_frame_a_(a.rotation * to_quat(joint.frame_a)),
      start_frame_b_((b != nullptr ? b->rotation : Quat{}) * to_quat(joint.frame_b)) {
    const Vec3f on_a = a.turn * to_vec3f(joint.on_a);
    const Vec3f on_b = b != nullptr ? b->turn * to_vec3f(joint.on_b) : Vec3f{};
    start_arm_a_ = on_a - a.to_mass;
    start_arm_b_ = b != nullptr ? on_b - b->to_mass : Vec3f{};
    start_error_ = to_vec3f(a.position - (b != nullptr ? b->position : joint.on_b)) + on_a - on_b;
}

void JointConstraint::locate() {
    const Quat turned_a = turned_by({}, a_->motion.turned);
    const Quat turned_b = turned_by({}, b_->motion.turned);
    arm_a_ = turned_a * start_arm_a_;
    arm_b_ = turned_b * start_arm_b_;
    error_ = start_error_ + a_->motion.moved - b_->motion.moved + (arm_a_ - start_arm_a_) -
             (arm_b_ - start_arm_b_);
    frame_a_ = matrix_of(turned_a * start_frame_a_);
    frame_b_ = matrix_of(turned_b * start_frame_b_);
    position_ = static_cast<float>(joint_position(*joint_, error_, frame_a_, frame_b_));
    const Vec3f axis = frame_b_.z;
    switch (joint_->kind) {
        case JointKind::kFixed:
            break;
        case JointKind::kHinge:
            free_.angular = axis;
            joint_->torque -= axis * dot(joint_->torque, axis);
            break;
        case JointKind::kBall:
            free_.angular = direction_of(cross(axis, frame_a_.z));
            break;
        case JointKind::kSlider:
            free_.linear = axis;
            arm_b_ += error_;
            joint_->impulse -= axis * dot(joint_->impulse, axis);
            break;
        case JointKind::kRope:
            free_.linear = direction_of(error_);
            break;
    }
}

void JointConstraint::apply(Vec3f impulse, Vec3f torque) {
    a_->motion.velocity += impulse * a_->inverse_mass;
    a_->motion.spin += a_->inverse_inertia * (torque + cross(arm_a_, impulse));
    b_->motion.velocity -= impulse * b_->inverse_mass;
    b_->motion.spin -= b_->inverse_inertia * (torque + cross(arm_b_, impulse));
    applied_impulse_ += impulse;
    applied_torque_ += torque;
}

void JointConstraint::warm_start() {
    apply(-applied_impulse_, -applied_torque_);
    locate();
    const float along = joint_->motor_impulse + joint_->low_impulse - joint_->high_impulse;
    apply(joint_->impulse + free_.linear * along, joint_->torque + free_.angular * along);
}

Vec3f JointConstraint::relative_velocity() const {
    return a_->motion.velocity + cross(a_->motion.spin, arm_a_) - b_->motion.velocity -
           cross(b_->motion.spin, arm_b_);
}

Vec3f JointConstraint::response_to(Vec3f impulse) const {
    return impulse * (a_->inverse_mass + b_->inverse_mass) +
           cross(a_->inverse_inertia * cross(arm_a_, impulse), arm_a_) +
           cross(b_->inverse_inertia * cross(arm_b_, impulse), arm_b_);
}

float JointConstraint::speed_along(const Freedom& freedom) const {
    return dot(freedom.linear, relative_velocity()) + dot(freedom.angular, a_->motion.spin - b_->motion.spin);
}

float JointConstraint::mass_along(const Freedom& freedom) const {
    const float response =
        dot(freedom.linear, response_to(freedom.linear)) +
        dot(freedom.angular, (a_->inverse_inertia + b_->inverse_inertia) * freedom.angular);
    return response > 1e-25F ? 1 / response : 0;
}

float JointConstraint::lock(const Freedom& freedom, float error, float held, const Softness& softness) {
    const float bias = std::clamp(softness.rate * error, -kMaxClosingSpeed, kMaxClosingSpeed);
    const float added =
        -mass_along(freedom) * softness.mass * (speed_along(freedom) + bias) - softness.impulse * held;
    apply(freedom.linear * added, freedom.angular * added);
    return added;
}

void JointConstraint::drive() {
    // Without a force of its own, a motor can lift this many times the weight of what it moves.
    constexpr float kDefaultStrength = 20;
    const float lever = joint_->kind == JointKind::kHinge ? radius_ : 1;
    const float force = joint_->motor_force > 0
                            ? static_cast<float>(joint_->motor_force)
                            : kDefaultStrength * kGravityF * lever / (a_->inverse_mass + b_->inverse_mass);
    double speed = joint_->motor.value_or(0);
    // It stops at a limit, which is soft, and would otherwise give way to it.
    if (const std::optional<JointLimits>& limits = joint_->limits) {
        speed = std::clamp(speed, std::min((limits->low - position_) / kTickSeconds, 0.0),
                           std::max((limits->high - position_) / kTickSeconds, 0.0));
    }
    const float excess = speed_along(free_) - static_cast<float>(speed);
    const float impulse = std::clamp(joint_->motor_impulse - mass_along(free_) * excess,
                                     -force * kSubstepSeconds, force * kSubstepSeconds);
    const float added = impulse - std::exchange(joint_->motor_impulse, impulse);
    apply(free_.linear * added, free_.angular * added);
}

void JointConstraint::limit(float sign, float gap, float& held, const Softness& softness) {
    const Softness used = gap > 0 ? Softness{1 / kSubstepSeconds} : softness;
    const float speed = sign * speed_along(free_) + std::max(used.rate * gap, -kMaxClosingSpeed);
    const float impulse = std::max(held - mass_along(free_) * used.mass * speed - used.impulse * held, 0.0F);
    const float added = sign * (impulse - std::exchange(held, impulse));
    apply(free_.linear * added, free_.angular * added);
}

void JointConstraint::lock_turning(const Softness& softness) {
    const auto lock_about = [&](Vec3f axis, Vec3f misalignment) {
        joint_->torque +=
            axis * lock({{}, axis}, dot(axis, misalignment), dot(axis, joint_->torque), softness);
    };
    if (joint_->kind != JointKind::kHinge) lock_about(frame_b_.z, cross(frame_b_.x, frame_a_.x));
    for (const Vec3f axis : {frame_b_.y, frame_b_.x}) lock_about(axis, cross(frame_b_.z, frame_a_.z));
}

void JointConstraint::lock_anchors(const Softness& softness) {
    if (joint_->kind == JointKind::kSlider) {
        for (const Vec3f axis : {frame_b_.x, frame_b_.y})
            joint_->impulse +=
                axis * lock({axis, {}}, dot(axis, error_), dot(axis, joint_->impulse), softness);
        return;
    }
    const Mat3 mass = inverse({response_to({1, 0, 0}), response_to({0, 1, 0}), response_to({0, 0, 1})});
    const Vec3f bias = limited(error_ * softness.rate, kMaxClosingSpeed);
    const Vec3f added =
        mass * (relative_velocity() + bias) * -softness.mass - joint_->impulse * softness.impulse;
    joint_->impulse += added;
    apply(added, {});
}

void JointConstraint::solve(const Softness& softness) {
    warm_start();
    if (joint_->motor) drive();
    if (joint_->kind == JointKind::kRope) {
        limit(-1, static_cast<float>(joint_->length) - position_, joint_->high_impulse, softness);
        return;
    }
    if (const std::optional<JointLimits>& limits = joint_->limits) {
        if (joint_->kind != JointKind::kBall)
            limit(1, position_ - static_cast<float>(limits->low), joint_->low_impulse, softness);
        limit(-1, static_cast<float>(limits->high) - position_, joint_->high_impulse, softness);
    }
    if (joint_->kind != JointKind::kBall) lock_turning(softness);
    lock_anchors(softness);
}

float JointConstraint::load() const {
    return std::max(length(applied_impulse_), length(applied_torque_) / radius_) / kSubstepSeconds;
}

}  // namespace scree::physics
