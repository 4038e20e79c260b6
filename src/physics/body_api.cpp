// The calls of Physics that name bodies and joints. Each checks what it is given, and submits one command.
#include <scree/limits.h>

#include "core/try.h"
#include "physics/physics_front.h"
#include "physics/rigid/joints.h"
#include "physics/rigid/rigid_state.h"

namespace scree {
namespace physics {

void PhysicsFront::preview(const Command& command, Body& body) const {
    const auto* set = std::get_if<SetBody>(&command);
    const auto* push = std::get_if<PushBody>(&command);
    if (set != nullptr && set->id == body.id) apply(*set, body);
    if (push != nullptr && push->id == body.id) apply(*push, world_.bodies().frame_of(body), body);
}

std::vector<Body> PhysicsFront::bodies() const {
    std::vector<Body> all(world_.state().bodies.begin(), world_.state().bodies.end());
    for (const Command& command : waiting_) {
        if (const auto* added = std::get_if<AddBody>(&command)) all.push_back(added->body);
        if (const auto* removed = std::get_if<RemoveBody>(&command))
            std::erase_if(all, [&](const Body& body) { return body.id == removed->id; });
        const auto* set = std::get_if<SetBody>(&command);
        const auto* push = std::get_if<PushBody>(&command);
        if (set == nullptr && push == nullptr) continue;
        const auto body = std::ranges::find(all, set != nullptr ? set->id : push->id, &Body::id);
        if (body != all.end()) preview(command, *body);
    }
    return all;
}

Result<Body> PhysicsFront::body(BodyId id) const {
    std::optional<Body> found;
    if (const int32_t index = world_.bodies().index_of(id); index != kNoBody)
        found = world_.state().bodies[index];
    for (const Command& command : waiting_) {
        const auto* added = std::get_if<AddBody>(&command);
        const auto* removed = std::get_if<RemoveBody>(&command);
        if (added != nullptr && added->body.id == id) found = added->body;
        if (removed != nullptr && removed->id == id) found.reset();
        if (found) preview(command, *found);
    }
    if (!found) return fail("this world has no body {}", id);
    return *found;
}

std::vector<Joint> PhysicsFront::joints() const {
    std::vector<Joint> all(world_.state().joints.begin(), world_.state().joints.end());
    for (const Command& command : waiting_) {
        if (const auto* added = std::get_if<AddJoint>(&command)) all.push_back(added->joint);
        if (const auto* removed = std::get_if<RemoveJoint>(&command))
            std::erase_if(all, [&](const Joint& joint) { return joint.id == removed->id; });
        if (const auto* removed = std::get_if<RemoveBody>(&command))
            std::erase_if(
                all, [&](const Joint& joint) { return joint.a == removed->id || joint.b == removed->id; });
        const auto* motor = std::get_if<SetMotor>(&command);
        if (motor == nullptr) continue;
        const auto driven = std::ranges::find(all, motor->id, &Joint::id);
        if (driven == all.end()) continue;
        driven->motor = motor->speed;
        driven->motor_force = motor->force;
    }
    return all;
}

Result<JointId> PhysicsFront::restore_joint(Joint joint) {
    SCREE_TRY(check_joint(joint));
    if (joint.a == 0) return fail("a joint names no body; give its 'a' one");
    if (joint.a == joint.b) return fail("a joint cannot join body {} to itself", joint.a);
    for (const BodyId id : {joint.a, joint.b}) {
        if (id != 0 && !body(id)) return fail("a joint names body {}, which this world does not have", id);
    }
    const std::vector<Joint> present = joints();
    if (present.size() >= kMaxJoints) return fail("a world holds at most {} joints", kMaxJoints);
    if (joint.id == 0 || std::ranges::count(present, joint.id, &Joint::id) > 0) joint.id = last_joint_id_ + 1;
    last_joint_id_ = std::max(last_joint_id_, joint.id);
    submit(AddJoint{joint});
    return joint.id;
}

Result<> PhysicsFront::push(const PushBody& command) {
    constexpr double kMaxPush = 1e30;
    SCREE_TRY(body(command.id));
    for (const Vec3 part : {command.linear, command.angular}) {
        if (!is_finite(part) || length(part) > kMaxPush)
            return fail("{} must be finite", command.is_impulse ? "an impulse" : "a force or torque");
    }
    if (const Vec3 point = command.point.value_or(Vec3{});
        !is_finite(point) || length(point) > 4.0 * kMaxCoordinate)
        return fail("the point at which a body is pushed must be finite");
    submit(command);
    return {};
}

template <class Shape>
std::vector<BodyId> PhysicsFront::overlapping(const Shape& shape) const {
    std::vector<BodyId> ids;
    for (const Body& one : bodies()) {
        if (overlaps(world_.bodies().frame_of(one), shape)) ids.push_back(one.id);
    }
    return ids;
}

}  // namespace physics

Result<Body> Physics::body(BodyId id) const { return impl_->body(id); }
std::vector<Joint> Physics::joints() const { return impl_->joints(); }

Result<double> Physics::mass(BodyId id) const {
    SCREE_ASSIGN(const Body found, body(id));
    return impl_->world_.bodies().frame_of(found).shape->mass_of(found);
}

Result<> Physics::set_body(BodyId id, const BodyChange& change) {
    SCREE_ASSIGN(Body changed, body(id));
    changed.position = change.position.value_or(changed.position);
    changed.rotation = change.rotation.value_or(changed.rotation);
    changed.velocity = change.velocity.value_or(changed.velocity);
    changed.spin = change.spin.value_or(changed.spin);
    changed.density = change.density.value_or(changed.density);
    SCREE_TRY(physics::check_body(changed));
    impl_->submit(physics::SetBody{id, change});
    return {};
}

Result<> Physics::add_force(BodyId id, Vec3 force, const std::optional<Vec3>& point) {
    return impl_->push({.id = id, .linear = force, .point = point});
}

Result<> Physics::add_torque(BodyId id, Vec3 torque) { return impl_->push({.id = id, .angular = torque}); }

Result<> Physics::add_impulse(BodyId id, Vec3 impulse, const std::optional<Vec3>& point) {
    return impl_->push({.id = id, .linear = impulse, .point = point, .is_impulse = true});
}

Result<> Physics::add_angular_impulse(BodyId id, Vec3 impulse) {
    return impl_->push({.id = id, .angular = impulse, .is_impulse = true});
}

std::vector<BodyId> Physics::overlapping(const Box& box) const {
    if (box.empty()) return {};
    return impl_->overlapping(physics::Aabb{to_vec3(box.min), to_vec3(box.max)});
}

std::vector<BodyId> Physics::overlapping(const Sphere& sphere) const {
    if (!is_finite(sphere.center) || std::isnan(sphere.radius) || sphere.radius < 0) return {};
    return impl_->overlapping(sphere);
}

Result<JointId> Physics::add_joint(const Joint& joint) {
    Joint added = joint;
    added.id = 0;
    return impl_->restore_joint(added);
}

Result<> Physics::set_motor(JointId id, const std::optional<double>& speed, double force) {
    std::vector<Joint> all = joints();
    const auto joint = std::ranges::find(all, id, &Joint::id);
    if (joint == all.end()) return fail("this world has no joint {}", id);
    joint->motor = speed;
    joint->motor_force = force;
    SCREE_TRY(physics::check_joint(*joint));
    impl_->submit(physics::SetMotor{id, speed, force});
    return {};
}

Result<> Physics::remove_joint(JointId id) {
    if (std::ranges::count(joints(), id, &Joint::id) == 0) return fail("this world has no joint {}", id);
    impl_->submit(physics::RemoveJoint{id});
    return {};
}

}  // namespace scree
