#include "physics/rigid/rigid_state.h"

#include <scree/limits.h>

#include "core/try.h"
#include "physics/rigid/collision/broad_phase.h"
#include "physics/rigid/joints.h"

namespace scree::physics {
namespace {

bool is_unit(const Rotation& rotation) {
    return std::abs(dot(rotation.xyz, rotation.xyz) + rotation.w * rotation.w - 1) <= 2e-3;
}

/// Moves the pairs that `goes` picks to the end of `to`, or drops them if that is null.
template <class Goes>
void move_pairs(ContactList& from, ContactList* to, Goes goes) {
    if (std::ranges::none_of(from.pairs, goes)) return;
    ContactList kept;
    for (const ContactPair& pair : from.pairs) {
        ContactList* list = goes(pair) ? to : &kept;
        if (list == nullptr || (list == to && pair.count == 0)) continue;
        list->pairs.emplace_back(pair).first = static_cast<uint32_t>(list->points.size());
        const std::span<const ContactPoint> points = points_of(from, pair);
        list->points.insert(list->points.end(), points.begin(), points.end());
    }
    from = std::move(kept);
}

bool has_awake_body(const MoverState& state, const ContactPair& pair) {
    return !state.bodies[pair.a].asleep || (pair.b != kNoBody && !state.bodies[pair.b].asleep);
}

bool names_bodies(int32_t a, int32_t b, const MoverState& state) {
    return a >= 0 && a < std::ssize(state.bodies) && b >= kNoBody && b < std::ssize(state.bodies) && a != b;
}

Result<> check_contacts(const ContactList& list, const MoverState& state) {
    for (const ContactPair& pair : list.pairs) {
        if (!names_bodies(pair.a, pair.b, state)) return fail("a contact names no body");
        if (pair.count > kMaxContactPoints || uint64_t{pair.first} + pair.count > list.points.size())
            return fail("a contact's points are missing");
        if (!is_finite(pair.position + pair.rotation.xyz + pair.rolling +
                       splat(pair.rotation.w + pair.slack)))
            return fail("a contact is not finite");
    }
    uint64_t claimed = 0;
    for (const ContactPair& pair : list.pairs) claimed += pair.count;
    if (claimed != list.points.size()) return fail("the contacts have the wrong number of points");
    for (const ContactPoint& point : list.points) {
        if (!is_finite(point.on_a + point.on_b + point.normal + point.friction +
                       splat(point.separation + point.impulse)))
            return fail("a contact is not finite");
    }
    return {};
}

Result<> check_progress(const BodyState& body, const MoverState& state) {
    if (body.next_in_island < kNoBody || body.next_in_island >= std::ssize(state.bodies))
        return fail("a body's island names no body");
    if (!is_finite(body.force + body.torque + body.still_position + body.still_rotation.xyz) ||
        !std::isfinite(body.load + body.still_rotation.w))
        return fail("a body's forces are not finite");
    return {};
}

Result<> check_progress(const JointState& joint, const MoverState& state) {
    if (!names_bodies(joint.body_a, joint.body_b, state)) return fail("a joint names no body");
    if (!is_finite(joint.on_a + joint.on_b) || !is_unit(joint.frame_a) || !is_unit(joint.frame_b) ||
        !is_finite(joint.impulse + joint.torque +
                   Vec3f{joint.motor_impulse, joint.low_impulse, joint.high_impulse}))
        return fail("a joint's anchors or impulses are not finite");
    return {};
}

}  // namespace

Result<> check_body(const Body& body) {
    if (!body.model) return fail("a body needs a model");
    if (!is_finite(body.position) || length(body.position) > 2.0 * kMaxCoordinate ||
        !is_finite(body.velocity) || !is_finite(body.spin)) {
        return fail("a body needs a finite position, velocity and spin");
    }
    if (!is_unit(body.rotation)) return fail("a body's rotation must have length 1");
    if (std::isnan(body.density) || body.density < 0 || body.density > 1e6) {
        return fail("a body's density must be from 0 to 1,000,000");
    }
    return {};
}

Result<> check_rigid_state(const MoverState& state) {
    // Bodies that a game adds while ticks are held back may land on top of a full count of pieces.
    if (state.bodies.size() > 2 * kMaxBodies) return fail("a world holds at most {} bodies", kMaxBodies);
    if (state.joints.size() > kMaxJoints) return fail("a world holds at most {} joints", kMaxJoints);
    for (const BodyState& body : state.bodies) {
        SCREE_TRY(check_body(body));
        SCREE_TRY(check_progress(body, state));
    }
    for (const JointState& joint : state.joints) {
        SCREE_TRY(check_joint(joint));
        SCREE_TRY(check_progress(joint, state));
    }
    SCREE_TRY(check_contacts(state.contacts.awake, state));
    return check_contacts(state.contacts.asleep, state);
}

void wake_island(MoverState& state, int32_t body) {
    state.bodies[body].still_ticks = 0;
    while (body != kNoBody && state.bodies[body].asleep) {
        BodyState& woken = state.bodies[body];
        woken.asleep = false;
        woken.still_ticks = 0;
        body = std::exchange(woken.next_in_island, kNoBody);
    }
}

void erase_bodies(MoverState& state, const std::function<bool(const BodyState&)>& is_erased) {
    std::vector<int32_t> new_index(state.bodies.size(), kNoBody);
    int32_t kept = 0;
    for (int32_t i = 0; i < std::ssize(state.bodies); ++i) {
        if (is_erased(state.bodies[i])) {
            wake_island(state, i);
        } else {
            new_index[i] = kept++;
        }
    }
    const auto renumbered = [&](int32_t body) { return body == kNoBody ? kNoBody : new_index[body]; };
    const auto is_gone = [&](int32_t body) { return renumbered(body) == kNoBody && body != kNoBody; };
    const auto is_loose = [&](const JointState& joint) {
        return is_gone(joint.body_a) || is_gone(joint.body_b);
    };
    for (const JointState& joint : state.joints) {
        if (!is_loose(joint)) continue;
        wake_island(state, joint.body_a);
        if (joint.body_b != kNoBody) wake_island(state, joint.body_b);
    }
    std::erase_if(state.joints, is_loose);
    for (JointState& joint : state.joints) {
        joint.body_a = renumbered(joint.body_a);
        joint.body_b = renumbered(joint.body_b);
    }
    for (ContactList* list : {&state.contacts.awake, &state.contacts.asleep}) {
        move_pairs(*list, nullptr,
                   [&](const ContactPair& pair) { return is_gone(pair.a) || is_gone(pair.b); });
        for (ContactPair& pair : list->pairs) {
            pair.a = renumbered(pair.a);
            pair.b = renumbered(pair.b);
        }
    }
    for (int32_t i = 0; i < std::ssize(new_index); ++i) {
        state.bodies[i].next_in_island = renumbered(state.bodies[i].next_in_island);
        if (new_index[i] != kNoBody && new_index[i] != i)
            state.bodies[new_index[i]] = std::move(state.bodies[i]);
    }
    state.bodies.resize(kept);
}

void erase_contacts(ContactCache& contacts, int32_t body) {
    for (ContactList* list : {&contacts.awake, &contacts.asleep})
        move_pairs(*list, nullptr, [&](const ContactPair& pair) { return pair.a == body || pair.b == body; });
}

void park_contacts(MoverState& state) {
    move_pairs(state.contacts.awake, &state.contacts.asleep,
               [&](const ContactPair& pair) { return !has_awake_body(state, pair); });
}

void unpark_contacts(MoverState& state) {
    std::vector<ContactPair>& pairs = state.contacts.awake.pairs;
    const auto sorted = std::ssize(pairs);
    move_pairs(state.contacts.asleep, &state.contacts.awake,
               [&](const ContactPair& pair) { return has_awake_body(state, pair); });
    const auto key_of = [](const ContactPair& pair) { return pair_key(pair.a, pair.b); };
    if (std::ssize(pairs) == sorted) return;
    const auto woken = pairs.begin() + sorted;
    std::ranges::sort(woken, pairs.end(), {}, key_of);
    std::vector<ContactPair> merged(pairs.size());
    std::ranges::merge(pairs.begin(), woken, woken, pairs.end(), merged.begin(), {}, key_of, key_of);
    pairs = std::move(merged);
}

}  // namespace scree::physics
