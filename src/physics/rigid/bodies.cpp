// Adding, splitting and removing bodies and joints. body_forces.cpp and body_queries.cpp have the rest.
#include "physics/rigid/bodies.h"

#include "core/try.h"
#include "core/work_sharing.h"
#include "physics/rigid/bailing.h"
#include "physics/rigid/joints.h"
#include "physics/rigid/rigid_state.h"

namespace scree::physics {
namespace {

/// For how long a piece waits for its cells to leave the colliders, which are a few ticks old.
constexpr uint32_t kPieceGraceTicks = 8;

void limit_speeds(Body& body) {
    // Rounding may leave a tick's own result a little above the limits.
    constexpr double kRounding = 1.0001;
    if (length(body.velocity) > kMaxSpeed * kRounding) body.velocity = at_most(body.velocity, kMaxSpeed);
    if (length(body.spin) > kMaxSpin * kRounding) body.spin = at_most(body.spin, kMaxSpin);
}

/// The square of the distance from a point of the model to its nearest cell.
double squared_distance_to_cells(const BodyShape& shape, Vec3 point) {
    const Hull& hull = *shape.hull;
    const Vec3 in_grid = point - shape.tight.center() + to_vec3(hull.middle());
    double least = std::numeric_limits<double>::max();
    hull.cells().any_in({{}, hull.cells().size()}, [&](Int3 cell) {
        const Vec3 apart = to_vec3(middle_of(cell)) - in_grid;
        least = std::min(least, dot(apart, apart));
        return false;
    });
    return least;
}

}  // namespace

Result<> Bodies::learn_shapes(std::span<const std::shared_ptr<const Model>> models,
                              const BodyShape* similar) {
    constexpr uint64_t kShapesBetweenSweeps = 16;
    std::vector<std::shared_ptr<const Model>> unknown;
    for (const std::shared_ptr<const Model>& model : models) {
        if (!model) return fail("a body needs a model");
        if (!shapes_.contains(model)) unknown.push_back(model);
    }
    std::vector<Result<BodyShape>> shapes(unknown.size(), Error{});
    for_each_chunk(unknown.size(), 1, sharing_threads(), [&](size_t i, size_t, size_t) {
        shapes[i] = BodyShape::of(*unknown[i], materials_, similar);
    });
    for (size_t i = 0; i < unknown.size(); ++i) {
        if (++shapes_learned_ % kShapesBetweenSweeps == 0)
            std::erase_if(shapes_, [](const auto& entry) { return entry.first.expired(); });
        SCREE_ASSIGN(BodyShape shape, std::move(shapes[i]));
        shapes_[unknown[i]] = std::make_shared<const BodyShape>(std::move(shape));
    }
    return {};
}

Result<> Bodies::check(const Body& body) {
    SCREE_TRY(check_body(body));
    return learn_shapes({&body.model, 1}, nullptr);
}

Result<> Bodies::restore(MoverState state) {
    SCREE_TRY(check_rigid_state(state));
    for (const BodyState& body : state.bodies) SCREE_TRY(learn_shapes({&body.model, 1}, nullptr));
    state_ = std::move(state);
    frames_.clear();
    for (BodyState& body : state_.bodies) {
        limit_speeds(body);
        body.grace_ticks = std::min(body.grace_ticks, kPieceGraceTicks);
        frames_.push_back(frame_of(body));
        if (body.id >= kFirstPieceId) state_.pieces = std::max(state_.pieces, body.id - kFirstPieceId + 1);
    }
    for (JointState& joint : state_.joints) {
        joint.a = state_.bodies[joint.body_a].id;
        joint.b = joint.body_b == kNoBody ? 0 : state_.bodies[joint.body_b].id;
    }
    return {};
}

void Bodies::append(BodyState body) {
    limit_speeds(body);
    body.still_position = body.position;
    body.still_rotation = body.rotation;
    if (body.id >= kFirstPieceId) state_.pieces = std::max(state_.pieces, body.id - kFirstPieceId + 1);
    frames_.push_back(frame_of(body));
    state_.bodies.push_back(std::move(body));
}

void Bodies::add(Body body) {
    const Rotation& rotation = body.rotation;
    if (std::abs(dot(rotation.xyz, rotation.xyz) + rotation.w * rotation.w - 1) > 1e-9)
        body.rotation = normalized(rotation);
    const bool fresh = !body.asleep;
    append({std::move(body), {.fresh = fresh, .bailing_ticks = fresh ? kJustPlaced : 0}});
}

Result<BodyId> Bodies::add_piece(Body body) {
    if (state_.bodies.size() >= kMaxBodies) return fail("a world holds at most {} bodies", kMaxBodies);
    SCREE_TRY(check(body));
    body.id = kFirstPieceId + state_.pieces;
    body.asleep = false;
    append({std::move(body), {.fresh = false, .grace_ticks = kPieceGraceTicks}});
    return state_.bodies.back().id;
}

void Bodies::remove(BodyId id) {
    const int32_t index = index_of(id);
    if (index == kNoBody) return;
    wake_around(index);
    erase_bodies(state_, [&](const BodyState& body) { return body.id == id; });
    frames_.erase(frames_.begin() + index);
}

void Bodies::shift_contacts(int32_t index, Vec3f by) {
    for (ContactList* list : {&state_.contacts.awake, &state_.contacts.asleep}) {
        for (ContactPair& pair : list->pairs) {
            if (pair.a != index && pair.b != index) continue;
            pair.slack = -1;
            for (ContactPoint& point : std::span(list->points).subspan(pair.first, pair.count))
                (pair.a == index ? point.on_a : point.on_b) += by;
        }
    }
}

void Bodies::hand_down_joints(const BodyState& old, const BodyShape& old_shape,
                              std::span<const int32_t> parts) {
    const auto hand_down = [&](int32_t& body, Vec3& anchor) {
        if (body != parts.front()) return;
        const Vec3 point = old_shape.tight.center() + anchor;
        if (parts.size() > 1) {
            body = std::ranges::min(parts, {}, [&](int32_t part) {
                return squared_distance_to_cells(*frames_[part].shape, point);
            });
        }
        anchor = point - frames_[body].shape->tight.center();
    };
    for (JointState& joint : state_.joints) {
        if (joint.a != old.id && joint.b != old.id) continue;
        hand_down(joint.body_a, joint.on_a);
        hand_down(joint.body_b, joint.on_b);
        if (parts.size() > 1) joint.impulse = joint.torque = {};
        describe_joint(joint, state_.bodies);
        wake_joined(joint);
    }
}

Result<std::vector<BodyId>> Bodies::replace_model(BodyId id,
                                                  const std::vector<std::shared_ptr<const Model>>& parts,
                                                  const Burst& burst) {
    // With more of its mass left, a body's impulses are still a good start.
    constexpr double kLeastShareToKeepContacts = 0.9;
    const int32_t index = index_of(id);
    if (index == kNoBody) return fail("this world has no body {}", id);
    if (parts.empty()) {
        remove(id);
        return std::vector<BodyId>();
    }
    if (parts.size() > 1 && state_.bodies.size() + parts.size() - 1 > kMaxBodies)
        return fail("a world holds at most {} bodies", kMaxBodies);
    const BodyFrame before = frames_[index];
    SCREE_TRY(learn_shapes(parts, before.shape.get()));
    const BodyShape& first = *shapes_.find(parts.front())->second;
    const bool same_cells =
        parts.size() == 1 && first.tight == before.shape->tight &&
        (first.hull == before.shape->hull || first.hull->cells() == before.hull().cells());
    if (!same_cells) wake_around(index);

    const BodyState old = state_.bodies[index];
    std::vector<int32_t> indices;
    std::vector<BodyId> ids;
    for (const std::shared_ptr<const Model>& model : parts) {
        BodyState part = old;
        part.model = model;
        const Vec3 shift = old.rotation * (shape_of(part)->tight.center() - before.shape->tight.center());
        part.position = old.position + shift;
        part.still_position = old.still_position + shift;
        const Vec3 offset = shift + to_vec3(frame_of(part).to_mass - before.to_mass);
        const Vec3 outward = (offset - burst.axis * dot(offset, burst.axis)) * (1.0 / before.hull().radius());
        part.velocity = old.velocity + cross(old.spin, offset) + outward * burst.speed;
        limit_speeds(part);
        indices.push_back(ids.empty() ? index : static_cast<int32_t>(frames_.size()));
        if (ids.empty()) {
            frames_[index] = frame_of(part);
            state_.bodies[index] = std::move(part);
        } else {
            part.id = kFirstPieceId + state_.pieces;
            part.kinematic = false;
            append({part, {.fresh = old.fresh, .grace_ticks = old.grace_ticks}});
        }
        ids.push_back(state_.bodies[indices.back()].id);
    }
    if (same_cells) return ids;
    if (first.mass_of(old) > kLeastShareToKeepContacts * before.shape->mass_of(old)) {
        shift_contacts(index, to_vec3f(before.shape->tight.center() - first.tight.center()));
    } else {
        erase_contacts(state_.contacts, index);
        state_.bodies[index].load = 0;
    }
    hand_down_joints(old, *before.shape, indices);
    return ids;
}

void apply(const SetBody& command, Body& body) {
    const auto& [position, rotation, velocity, spin, density, kinematic, outlined] = command.change;
    body.position = position.value_or(body.position);
    body.rotation = rotation ? normalized(*rotation) : body.rotation;
    body.velocity = velocity.value_or(body.velocity);
    body.spin = spin.value_or(body.spin);
    body.density = density.value_or(body.density);
    body.kinematic = kinematic.value_or(body.kinematic);
    body.outlined = outlined.value_or(body.outlined);
    body.asleep = body.asleep && !command.moves();
    limit_speeds(body);
}

void Bodies::apply(const SetBody& command) {
    const int32_t index = index_of(command.id);
    if (index == kNoBody) return;
    BodyState& body = state_.bodies[index];
    const BodyChange& change = command.change;
    if (command.moves()) wake_island(state_, index);
    if (change.position || change.rotation || change.density) {
        wake_around(index);
        erase_contacts(state_.contacts, index);
    }
    if (change.position || change.rotation) {
        body.fresh = true;
        if (change.position && body.bailing_ticks == 0) body.bailing_ticks = kJustPlaced;
        body.search_radius = 0;
    }
    physics::apply(command, body);
    body.outside = body.outside && !command.moves();
    frames_[index].place(body);
    for (JointState& joint : state_.joints) {
        if (command.moves() && (joint.body_a == index || joint.body_b == index))
            describe_joint(joint, state_.bodies);
    }
}

void Bodies::wake_joined(const JointState& joint) {
    wake_island(state_, joint.body_a);
    if (joint.body_b != kNoBody) wake_island(state_, joint.body_b);
}

void Bodies::add(const Joint& joint) {
    const int32_t a = index_of(joint.a);
    const int32_t b = joint.b == 0 ? kNoBody : index_of(joint.b);
    if (a == kNoBody || (b == kNoBody && joint.b != 0)) return;
    wake_joined(state_.joints.emplace_back(anchor_joint(joint, a, b, state_.bodies)));
}

void Bodies::apply(const SetMotor& command) {
    const auto joint = std::ranges::find(state_.joints, command.id, &Joint::id);
    if (joint == state_.joints.end()) return;
    if (joint->motor == command.speed && joint->motor_force == command.force) return;
    joint->motor = command.speed;
    joint->motor_force = command.force;
    if (!command.speed) joint->motor_impulse = 0;
    wake_joined(*joint);
}

void Bodies::remove_joint(JointId id) {
    const auto joint = std::ranges::find(state_.joints, id, &Joint::id);
    if (joint == state_.joints.end()) return;
    wake_joined(*joint);
    state_.joints.erase(joint);
}

void Bodies::wake(const Box& cells) {
    // A body touches what is within its contacts' margin, and feels liquid a little beyond that.
    constexpr Int3 kMargin{2, 2, 2};
    if (cells.empty()) return;
    const Box nearby{cells.min - kMargin, cells.max + kMargin};
    for (int32_t i = 0; i < std::ssize(frames_); ++i) {
        if (!intersect(frames_[i].cells, nearby).empty() && !state_.bodies[i].kinematic)
            wake_island(state_, i);
    }
}

void Bodies::wake_around(int32_t index) {
    wake_island(state_, index);
    wake(frames_[index].cells);
}

void Bodies::wake_overlapping(const Aabb& box) {
    for (int32_t i = 0; i < std::ssize(frames_); ++i) {
        if (overlaps(frames_[i], box) && !state_.bodies[i].kinematic) wake_island(state_, i);
    }
}

}  // namespace scree::physics
