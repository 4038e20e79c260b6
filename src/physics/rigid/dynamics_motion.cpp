// The second half of a tick: solving, moving, and sleep.
#include <scree/limits.h>

#include <numeric>

#include "core/work_sharing.h"
#include "physics/rigid/bailing.h"
#include "physics/rigid/collision/terrain_contacts.h"
#include "physics/rigid/dynamics.h"
#include "physics/rigid/joints.h"
#include "physics/rigid/rigid_state.h"

namespace scree::physics {
namespace {

/// The share of its spin that a body loses in a second.
constexpr float kSpinDamping = 0.1F;
/// A body is still for as long as no point of it leaves its place by this many cells.
constexpr double kStillDistance = 0.1;

/// The spin of a free body one tick later. Its angular momentum stays, while its inertia turns with it. The
/// energy is kept exactly, since an explicit step would add some.
Vec3f precessed(Vec3f spin, const Mat3& turn, const MassDistribution& mass) {
    if (dot(spin, spin) < 0.25F) return spin;
    const Vec3f own = transpose(turn) * spin;
    const Vec3f momentum = turned_by({}, own * -kTickSecondsF) * (mass.inertia * own);
    const Vec3f next = mass.inverse_inertia * momentum;
    return turn * next * std::sqrt(dot(own, mass.inertia * own) / dot(next, momentum));
}

void count_still_ticks(BodyState& body, double radius) {
    const Vec3 moved = body.position - body.still_position;
    const Vec3 turned = (body.rotation * body.still_rotation.inverse()).xyz;
    if (std::sqrt(dot(moved, moved)) + 2 * std::sqrt(dot(turned, turned)) * radius > kStillDistance) {
        body.still_ticks = 0;
        body.still_position = body.position;
        body.still_rotation = body.rotation;
    }
    body.still_ticks = std::min(body.still_ticks + 1, kTicksToSleep);
}

bool may_sleep(const BodyState& body) {
    if (is_bailed(body)) return false;
    return body.kinematic ? body.velocity == Vec3{} && body.spin == Vec3{}
                          : body.still_ticks >= kTicksToSleep;
}

}  // namespace

void Dynamics::solve() {
    constexpr Softness kJointSoftness = Softness::of(60, 2);
    constexpr size_t kMovesPerChunk = 24;
    solver_.prepare(contacts_, slots_, threads_);
    // Warm starting repeats the last substep's impulses, so it repeats each body's change of velocity. That
    // change is what a slot's velocities have gained over `free`.
    std::vector<BodyMotion> free;
    free.reserve(slots_.size());
    for (const SolverBody& body : slots_) free.push_back(body.motion);
    solver_.warm_start();
    for (JointConstraint& joint : joints_) joint.warm_start();
    for (int substep = 0; substep < kSubsteps; ++substep) {
        for (size_t i = 0; i < slots_.size(); ++i) {
            BodyMotion& motion = slots_[i].motion;
            const Vec3f gained = motion.velocity - free[i].velocity;
            const Vec3f spun = motion.spin - free[i].spin;
            if (substep > 0) free[i] = motion;
            free[i].velocity += slots_[i].acceleration * kSubstepSeconds;
            free[i].spin += slots_[i].angular_acceleration * kSubstepSeconds;
            motion.velocity = free[i].velocity + gained;
            motion.spin = free[i].spin + spun;
        }
        for (JointConstraint& joint : joints_) joint.solve(kJointSoftness);
        solver_.push();
        for (SolverBody& body : slots_) {
            body.motion.moved += body.motion.velocity * kSubstepSeconds;
            body.motion.turned += body.motion.spin * kSubstepSeconds;
        }
        for (JointConstraint& joint : joints_) joint.solve({});
        solver_.relax();
    }
    solver_.finish(threads_);
    for_each_chunk(mover_count_, kMovesPerChunk, threads_, [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) advance(movers_[i], slots_[i + 1].motion);
    });
}

void Dynamics::advance(Mover& mover, BodyMotion motion) {
    constexpr auto kMaxMove = static_cast<float>(kMaxSpeed * kTickSeconds);
    BodyState& body = state_.bodies[mover.body];
    BodyFrame& frame = frames_[mover.body];
    body.force = body.torque = {};
    if (frame.slot == 0) return;
    if (!is_finite(motion.velocity + motion.spin + motion.moved + motion.turned)) {
        body.velocity = body.spin = {};
        frame.place(body);
        return;
    }
    // Contacts and motors may have pushed it on.
    for (Vec3f* part : {&motion.moved, &motion.velocity})
        *part -= mover.blocked * std::max(dot(*part, mover.blocked), 0.0F);
    const MassDistribution& mass = frame.shape->distribution_of(body);
    const Vec3f moved = limited(motion.moved, 1.01F * kMaxMove);
    const Vec3f turned = limited(motion.turned, 1.01F * kMaxSpin * kTickSecondsF);
    const float share = body.kinematic ? 1 : free_share(frame, moved, turned, colliders_, mover.terrain);
    const Quat turn = small_turn(turned * share);
    const Rotation rotation = normalized(Rotation{to_vec3(turn.xyz), 1} * body.rotation);
    const Vec3 to_mass = to_vec3(mass.center);
    const Vec3 path = body.kinematic ? body.velocity * kTickSeconds : to_vec3(moved * share);
    const Vec3 position = body.position + (path + body.rotation * to_mass - rotation * to_mass);
    if (dot(position, position) < 3.9 * kMaxCoordinate * kMaxCoordinate) body.position = position;
    body.rotation = rotation;
    if (!body.kinematic) {
        const Vec3f spin = limited(motion.spin * (1 - kSpinDamping * kTickSecondsF), kMaxSpin);
        // If its contacts have missed what stops it, it slows down until it is no longer clamped.
        const float kept = share == 0 && mover.status == Mover::Status::kMoves ? 0.8F : 1;
        body.velocity = to_vec3(limited(motion.velocity * kept, static_cast<float>(kMaxSpeed)));
        body.spin = to_vec3(precessed(spin * kept, frame.turn, mass));
    }
    frame.place(body);
    count_still_ticks(body, frame.hull().radius());
}

Impact Dynamics::impact_on(int32_t index, const ContactConstraint& contact) const {
    const BodyState& body = state_.bodies[index];
    const ContactPoint& point = contact.points[contact.impact_point];
    const bool is_a = contact.a == &frames_[index];
    const Vec3f normal = contact.b != nullptr ? contact.b->turn * point.normal : point.normal;
    const double own_mass = frames_[index].shape->mass_of(body);
    const double by_masses = 1 / (1 + own_mass * slots_[is_a ? contact.slot_b : contact.slot_a].inverse_mass);
    // A pebble that lies on the ground stops a slab as the ground would, which shows in the impulse.
    const double by_impulse = contact.impact_impulse / (own_mass * contact.impact_speed);
    return {body.id,
            body.position + body.rotation * to_vec3(is_a ? point.on_a : point.on_b),
            to_vec3(is_a ? normal : -normal),
            contact.impact_impulse,
            contact.impact_speed,
            std::clamp(by_impulse, by_masses, 1.0)};
}

void Dynamics::note_loads_and_impacts() {
    struct Sums {
        Vec3f net;
        float total = 0;
        const ContactConstraint* hardest = nullptr;
    };
    std::vector<Sums> sums(slots_.size());
    for (const ContactConstraint& contact : contacts_) {
        const float size = length(contact.last_impulse);
        if (!std::isfinite(size + dot(contact.pair->rolling, contact.pair->rolling))) {
            std::ranges::for_each(std::span(contact.points, contact.pair->count),
                                  [](ContactPoint& point) { point.friction = splat(point.impulse = 0); });
            contact.pair->rolling = {};
            continue;
        }
        for (const auto& [slot, sign] : {std::pair(contact.slot_a, 1.0F), {contact.slot_b, -1.0F}}) {
            Sums& own = sums[slot];
            own.net += contact.last_impulse * sign;
            own.total += size;
            if (contact.impact_impulse > (own.hardest != nullptr ? own.hardest->impact_impulse : 0))
                own.hardest = &contact;
        }
    }
    for (int32_t i = 0; i < std::ssize(frames_); ++i) {
        if (mover_of_[i] < 0 || !is_dynamic(i)) continue;
        const Sums& own = sums[slot_of(i)];
        BodyState& body = state_.bodies[i];
        // It fades slowly, or the scaled masses would jitter.
        body.load = std::max(body.load > 1e-6F ? 0.95F * body.load : 0, (own.total - length(own.net)) / 2);
        if (own.hardest != nullptr) impacts_.push_back(impact_on(i, *own.hardest));
    }
}

void Dynamics::update_joints() {
    std::vector<size_t> broken;
    for (size_t i = 0; i < joints_.size(); ++i) {
        const double limit = state_.joints[joint_indices_[i]].break_force;
        const float load = joints_[i].load();
        if (!std::isfinite(load) || (limit > 0 && load > limit)) broken.push_back(joint_indices_[i]);
    }
    for (; !broken.empty(); broken.pop_back()) {
        const auto joint = state_.joints.begin() + static_cast<ptrdiff_t>(broken.back());
        for (const int32_t body : {joint->body_a, joint->body_b}) {
            if (is_dynamic(body)) state_.bodies[body].still_ticks = 0;
        }
        state_.joints.erase(joint);
    }
    for (JointState& joint : state_.joints) {
        if (mover_of_[joint.body_a] >= 0 || slot_of(joint.body_b) != 0) describe_joint(joint, state_.bodies);
    }
}

void Dynamics::sleep() {
    std::vector<uint32_t> parent(mover_count_ + 1);
    std::iota(parent.begin(), parent.end(), 0);
    const auto root_of = [&](uint32_t slot) {
        while (parent[slot] != slot) slot = parent[slot] = parent[parent[slot]];
        return slot;
    };
    const auto join = [&](int32_t a, int32_t b) {
        if (is_dynamic(a) && is_dynamic(b)) parent[root_of(slot_of(a))] = root_of(slot_of(b));
    };
    for (const ContactPair& pair : state_.contacts.awake.pairs) {
        if (pair.count > 0) join(pair.a, pair.b);
    }
    for (const JointState& joint : state_.joints) join(joint.body_a, joint.body_b);

    std::vector<bool> restless(parent.size());
    for (const JointState& joint : state_.joints) {
        if (is_driven(joint))
            restless[root_of(slot_of(joint.body_a))] = restless[root_of(slot_of(joint.body_b))] = true;
    }
    for (const Mover& mover : movers()) {
        if (!may_sleep(state_.bodies[mover.body])) restless[root_of(slot_of(mover.body))] = true;
    }

    // An island is a ring of links, so that waking it costs only its own size.
    std::vector<int32_t> first_of(parent.size(), kNoBody);
    bool any = false;
    for (const Mover& mover : movers()) {
        const uint32_t root = root_of(std::exchange(frames_[mover.body].slot, 0));
        if (root == 0 || restless[root]) continue;
        BodyState& body = state_.bodies[mover.body];
        body.asleep = any = true;
        body.velocity = body.spin = {};
        body.next_in_island = mover.body;
        if (first_of[root] == kNoBody) first_of[root] = mover.body;
        std::swap(body.next_in_island, state_.bodies[first_of[root]].next_in_island);
    }
    if (any) park_contacts(state_);
}

}  // namespace scree::physics
