// The first half of a tick: which bodies move, and what they touch. dynamics_motion.cpp has the rest.
#include "physics/rigid/dynamics.h"

#include "core/work_sharing.h"
#include "physics/depenetration.h"
#include "physics/rigid/bailing.h"
#include "physics/rigid/collision/body_contacts.h"
#include "physics/rigid/collision/terrain_contacts.h"
#include "physics/rigid/media.h"
#include "physics/rigid/rigid_state.h"

namespace scree::physics {
namespace {

/// Mass scaling: a body that is squeezed by more than this many times its weight gains inertia. Otherwise a
/// heavy block sinks through light ones.
constexpr float kMaxLoadInWeights = 20;

SweptBounds swept_bounds_of(int32_t index, const BodyFrame& frame) {
    const Vec3f path = frame.velocity * kTickSecondsF;
    const float turning = std::min(length(frame.spin) * kTickSecondsF, 1.0F) * frame.hull().radius();
    return {frame.bounds.swept(to_vec3(path)).grown(turning + kContactMargin).cells(), index,
            frame.hull().radius() + length(path) / 2 + kContactMargin / 2,
            frame.position + to_vec3(path * 0.5F), frame.shape->volume};
}

}  // namespace

Dynamics::Dynamics(MoverState& state, std::vector<BodyFrame>& frames, const Colliders& colliders,
                   const MaterialTable& materials)
    : state_(state),
      frames_(frames),
      colliders_(colliders),
      materials_(materials),
      threads_(sharing_threads()) {}

Dynamics::Mover::Status Dynamics::find_status(Mover& mover) {
    using enum Mover::Status;
    BodyState& body = state_.bodies[mover.body];
    BodyFrame& frame = frames_[mover.body];
    mover.reach = frame.reach(body, 1);
    update_bailing(body, frame, colliders_);
    if (body.kinematic) return kMoves;
    const Box cells = mover.reach.cells();
    body.outside = endless_ && intersect(cells, world_) != cells;
    if (body.outside) return kHeld;
    if (!mover.terrain.look_at(colliders_, cells))
        return body.still_ticks == 0 && !body.fresh && body.grace_ticks == 0 ? kBlind : kHeld;
    // A new body must be wholly free. A later one is left to its contacts until rock has most of it.
    const float allowed = body.fresh ? 0 : (body.grace_ticks > 0 ? 0.5F : 0.9F);
    if (body.search_radius == 0 && buried_share(frame, mover.terrain, allowed) == 0) {
        body.fresh = false;
        body.grace_ticks = 0;
        return kMoves;
    }
    if (body.grace_ticks > 0) {
        --body.grace_ticks;
        return kHeld;
    }
    body.position = body.position + depenetrate(body.search_radius, colliders_, world_, frame.bounds, false);
    body.velocity = body.fresh ? body.velocity : Vec3{};
    frame.place(body);
    return kBuried;
}

void Dynamics::load_slot(Mover& mover, uint32_t slot) {
    BodyState& body = state_.bodies[mover.body];
    BodyFrame& frame = frames_[mover.body];
    SolverBody& own = slots_[slot];
    MediumEffect medium;
    frame.slot = slot;
    frame.spin = to_vec3f(body.spin);
    frame.velocity = to_vec3f(body.velocity) - cross(frame.spin, frame.to_mass);
    if (!body.kinematic) {
        const auto mass = static_cast<float>(frame.shape->mass_of(body));
        if (mover.status == Mover::Status::kMoves) {
            medium = medium_effect(frame, mass, is_bailed(body), mover.terrain, colliders_, materials_);
            body.wet = medium.wet;
        }
        const float weight = mass * kGravityF;
        own.inverse_mass =
            1 / std::max(mass, mass * body.load / (kMaxLoadInWeights * weight * kSubstepSeconds));
        own.inverse_inertia = frame.inverse_inertia(body) * own.inverse_mass;
        own.acceleration =
            limited((to_vec3f(body.force) + medium.force - Vec3f{0, weight, 0}) * own.inverse_mass,
                    static_cast<float>(kMaxSpeed / kTickSeconds));
        own.angular_acceleration =
            limited(own.inverse_inertia * (to_vec3f(body.torque) + medium.torque), kMaxSpin / kTickSecondsF);
    }
    frame.velocity = frame.velocity * medium.kept;
    frame.spin = frame.spin * medium.kept;
    own.motion = {to_vec3f(body.velocity) * medium.kept, frame.spin};
    mover.blocked = medium.blocked;
    for (Vec3f* part : {&own.acceleration, &own.motion.velocity})
        *part -= mover.blocked * std::max(dot(*part, mover.blocked), 0.0F);
    mover.swept = swept_bounds_of(mover.body, frame);
}

void Dynamics::enlist_awake_bodies() {
    constexpr size_t kMoversPerChunk = 32;
    const size_t known = mover_count_;
    for (int32_t i = 0; i < std::ssize(state_.bodies); ++i) {
        if (state_.bodies[i].asleep || mover_of_[i] >= 0) continue;
        if (mover_count_ == movers_.size()) movers_.emplace_back();
        mover_of_[i] = static_cast<int32_t>(mover_count_);
        movers_[mover_count_++].body = i;
    }
    slots_.resize(mover_count_ + 1);
    for_each_chunk(mover_count_ - known, kMoversPerChunk, threads_, [&](size_t, size_t first, size_t end) {
        for (size_t i = known + first; i < known + end; ++i) {
            movers_[i].status = find_status(movers_[i]);
            if (movers_[i].status <= Mover::Status::kBlind)
                load_slot(movers_[i], static_cast<uint32_t>(i + 1));
        }
    });
}

bool Dynamics::is_buried(int32_t body) const {
    return body != kNoBody && mover_of_[body] >= 0 &&
           movers_[mover_of_[body]].status == Mover::Status::kBuried;
}

void Dynamics::find_pairs() {
    // With so few, it is quicker to test each sleeper against all than to sort the sleepers.
    constexpr size_t kFewMovers = 8;
    std::vector<SweptBounds> moving;
    std::vector<SweptBounds> still;
    Box all;
    keys_.clear();
    moving.reserve(mover_count_);
    for (const Mover& mover : movers()) {
        if (slot_of(mover.body) == 0) continue;
        all = unite(all, moving.emplace_back(mover.swept).cells);
        if (is_dynamic(mover.body)) keys_.push_back(pair_key(mover.body, kNoBody));
    }
    for (int32_t i = 0; i < std::ssize(frames_); ++i) {
        const auto meets = [&](const Box& cells) { return !intersect(frames_[i].cells, cells).empty(); };
        if (frames_[i].slot != 0 || !meets(all) || is_buried(i)) continue;
        if (moving.size() > kFewMovers || std::ranges::any_of(moving, meets, &SweptBounds::cells))
            still.push_back(swept_bounds_of(i, frames_[i]));
    }
    find_overlaps(moving, still, threads_, keys_);
    // Sorted, the pairs have no history, and can be merged with those of the last tick.
    sort_by_word(keys_, 0, frames_.size() + 1);
    sort_by_word(keys_, 32, frames_.size());

    std::vector<uint64_t> joined;
    for (const JointState& joint : state_.joints) {
        if (joint.body_b == kNoBody || joint.kind == JointKind::kRope) continue;
        if (slot_of(joint.body_a) == 0 && slot_of(joint.body_b) == 0) continue;
        joined.insert(joined.end(),
                      {pair_key(joint.body_a, joint.body_b), pair_key(joint.body_b, joint.body_a)});
    }
    std::ranges::sort(joined);
    if (!joined.empty())
        std::erase_if(keys_, [&](uint64_t key) { return std::ranges::binary_search(joined, key); });
}

void Dynamics::update_pair(ContactPair& pair, ManifoldBuilder& builder) {
    // The ticks in which a body whose ground has gone falls far enough to count as moving.
    constexpr uint32_t kTicksToFall = 6;
    const std::span<const ContactPoint> old = points_of(old_contacts_, pair);
    if (pair.b != kNoBody) {
        collide_bodies(frames_[pair.a], frames_[pair.b], pair, old, builder);
        return;
    }
    const Mover& mover = movers_[mover_of_[pair.a]];
    if (mover.status == Mover::Status::kBlind) {
        builder.keep(pair, old);
        return;
    }
    uint32_t& still_ticks = state_.bodies[pair.a].still_ticks;
    if (pair.terrain_hash != mover.terrain.hash())
        still_ticks = std::min(still_ticks, kTicksToSleep - kTicksToFall);
    collide_with_terrain(frames_[pair.a], mover.terrain, pair, old, builder);
}

void Dynamics::find_contacts() {
    constexpr size_t kPairsPerChunk = 64;
    ContactList& found = state_.contacts.awake;
    std::swap(found, old_contacts_);
    found.pairs.resize(keys_.size());
    found.points.clear();
    const size_t chunks = chunk_count(keys_.size(), kPairsPerChunk);
    builders_.resize(std::max(builders_.size(), chunks));
    for_each_chunk(keys_.size(), kPairsPerChunk, threads_, [&](size_t chunk, size_t first, size_t end) {
        const auto key_of = [](const ContactPair& pair) { return pair_key(pair.a, pair.b); };
        const std::vector<ContactPair>& known = old_contacts_.pairs;
        // It is taken out, so that threads do not write to neighbors in memory.
        ManifoldBuilder builder = std::move(builders_[chunk]);
        builder.points.clear();
        auto old = std::ranges::lower_bound(known, keys_[first], {}, key_of);
        for (size_t i = first; i < end; ++i) {
            while (old != known.end() && key_of(*old) < keys_[i]) ++old;
            found.pairs[i] = old != known.end() && key_of(*old) == keys_[i] ? *old : pair_of_key(keys_[i]);
            update_pair(found.pairs[i], builder);
        }
        builders_[chunk] = std::move(builder);
    });
    for (size_t chunk = 0; chunk < chunks; ++chunk) {
        for (size_t i = chunk * kPairsPerChunk; i < std::min((chunk + 1) * kPairsPerChunk, keys_.size()); ++i)
            found.pairs[i].first += static_cast<uint32_t>(found.points.size());
        found.points.insert(found.points.end(), builders_[chunk].points.begin(),
                            builders_[chunk].points.end());
    }
}

bool Dynamics::disturb(int32_t sleeper, int32_t other) {
    if (sleeper == kNoBody || slot_of(sleeper) != 0 || slot_of(other) == 0) return false;
    if (!state_.bodies[sleeper].asleep || state_.bodies[sleeper].kinematic) return false;
    wake_island(state_, sleeper);
    return true;
}

void Dynamics::make_constraints() {
    ContactList& list = state_.contacts.awake;
    const auto takes_part = [&](int32_t a, int32_t b) {
        return (is_dynamic(a) || is_dynamic(b)) && !is_buried(a) && !is_buried(b);
    };
    const auto frame_of = [&](int32_t body) { return body == kNoBody ? nullptr : &frames_[body]; };
    contacts_.clear();
    for (ContactPair& pair : list.pairs) {
        if (pair.count == 0 || !takes_part(pair.a, pair.b)) continue;
        contacts_.push_back({frame_of(pair.a), frame_of(pair.b), slot_of(pair.a), slot_of(pair.b), &pair,
                             &list.points[pair.first]});
    }
    joints_.clear();
    joint_indices_.clear();
    for (size_t i = 0; i < state_.joints.size(); ++i) {
        JointState& joint = state_.joints[i];
        if (!takes_part(joint.body_a, joint.body_b)) continue;
        joints_.emplace_back(joint, frames_[joint.body_a], frame_of(joint.body_b),
                             slots_[slot_of(joint.body_a)], slots_[slot_of(joint.body_b)]);
        joint_indices_.push_back(i);
    }
}

void Dynamics::tick(const Box& world, bool endless, std::span<CharacterProxy> characters) {
    impacts_.clear();
    if (std::ranges::all_of(state_.bodies, &Body::asleep)) return;
    world_ = world;
    endless_ = endless;
    mover_count_ = 0;
    mover_of_.assign(state_.bodies.size(), -1);
    slots_.clear();
    unpark_contacts(state_);
    enlist_awake_bodies();
    find_pairs();
    find_contacts();

    // What is struck takes part at once, with the contacts that it fell asleep with.
    bool woke = false;
    const auto disturb_both = [&](int32_t a, int32_t b) { woke = disturb(a, b) || disturb(b, a) || woke; };
    for (const ContactPair& pair : state_.contacts.awake.pairs) {
        if (pair.count > 0) disturb_both(pair.a, pair.b);
    }
    for (const JointState& joint : state_.joints) disturb_both(joint.body_a, joint.body_b);
    if (woke) {
        unpark_contacts(state_);
        enlist_awake_bodies();
    }

    CharacterContacts struck(characters, slots_);
    for (const Mover& mover : movers()) {
        if (slot_of(mover.body) != 0)
            struck.collide(mover.body, frames_[mover.body], mover.reach, colliders_);
    }
    make_constraints();
    struck.add_constraints(contacts_);
    solve();
    struck.finish(contacts_);
    note_loads_and_impacts();
    update_joints();
    sleep();
}

}  // namespace scree::physics
