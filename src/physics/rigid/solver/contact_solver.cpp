#include "physics/rigid/solver/contact_solver.h"

#include "core/work_sharing.h"
#include "physics/rigid/collision/broad_phase.h"

// The hot loops are compiled twice. AVX2 has no fused operations, so both versions round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__OPTIMIZE__) && !defined(__clang__)
#define SCREE_HOT_LOOP [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define SCREE_HOT_LOOP [[gnu::flatten]]
#endif

namespace scree::physics {
namespace {

constexpr float kFriction = 0.8F;
/// The greatest speed at which an overlap is undone.
constexpr float kMaxPushSpeed = 12;
/// A contact that closes more slowly is not an impact.
constexpr float kLeastImpactSpeed = 8;
constexpr size_t kBatchesPerChunk = 12;

/// The lever arm of rolling resistance, in cells. Without it, rubble rocks for many seconds, and a felled
/// tree rolls on its crown for twenty. What stands upright has the least, so that it topples readily.
float rolling_arm_of(const BodyFrame& body, const ContactPoint& point) {
    constexpr float kLeastArm = 0.25F;
    constexpr float kMaxArm = 1.25F;
    constexpr float kShareOfRadius = 0.04F;
    const float radius = body.hull().radius();
    const bool lies = (body.to_mass - body.turn * point.on_a).y < radius / 2;
    return lies ? std::clamp(kShareOfRadius * radius, kLeastArm, kMaxArm) : kLeastArm;
}

/// Transposes four vectors, each of which is padded to four floats.
Wide3 lanes_from(const Vec3f& a, const Vec3f& b, const Vec3f& c, const Vec3f& d) {
    const auto load = [](const Vec3f& from) {
        Wide lanes;
        std::memcpy(&lanes, &from, sizeof(lanes));
        return lanes;
    };
    const Wide low_ab = __builtin_shufflevector(load(a), load(b), 0, 4, 1, 5);
    const Wide low_cd = __builtin_shufflevector(load(c), load(d), 0, 4, 1, 5);
    const Wide high_ab = __builtin_shufflevector(load(a), load(b), 2, 6, 3, 7);
    const Wide high_cd = __builtin_shufflevector(load(c), load(d), 2, 6, 3, 7);
    return {__builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5),
            __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7),
            __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5)};
}

/// The reverse. It overwrites their padding.
void lanes_to(const Wide3& lanes, Vec3f& a, Vec3f& b, Vec3f& c, Vec3f& d) {
    const auto store = [](void* to, Wide value) { std::memcpy(to, &value, sizeof(value)); };
    const Wide low = __builtin_shufflevector(lanes.x, lanes.y, 0, 4, 1, 5);
    const Wide high = __builtin_shufflevector(lanes.x, lanes.y, 2, 6, 3, 7);
    store(&a, __builtin_shufflevector(low, lanes.z, 0, 1, 4, 4));
    store(&b, __builtin_shufflevector(low, lanes.z, 2, 3, 5, 5));
    store(&c, __builtin_shufflevector(high, lanes.z, 0, 1, 6, 6));
    store(&d, __builtin_shufflevector(high, lanes.z, 2, 3, 7, 7));
}

Octet joined(Wide low, Wide high) { return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7); }
Wide low_half(const Octet& a) { return __builtin_shufflevector(a, a, 0, 1, 2, 3); }
Wide high_half(const Octet& a) { return __builtin_shufflevector(a, a, 4, 5, 6, 7); }
Octet octet(float value) { return joined(wide(value), wide(value)); }
Octet larger(const Octet& a, const Octet& b) { return a > b ? a : b; }

Octet3 limited(const Octet3& v, const Octet& size) {
    const Octet square = dot(v, v) + 1e-12F;
    const Octet scale = size / joined(square_root(low_half(square)), square_root(high_half(square)));
    return v * (octet(1) < scale ? octet(1) : scale);
}

}  // namespace

/// The velocities, or the moves, of a batch's bodies.
struct ContactSolver::Lanes {
    Octet3 linear_a;
    Octet3 angular_a;
    Octet3 linear_b;
    Octet3 angular_b;

    [[nodiscard]] Octet3 relative_at(const Row& row) const {
        return linear_a + cross(angular_a, row.arm_a) - linear_b - cross(angular_b, row.arm_b);
    }
    void twist(const Batch& batch, const Octet3& on_a, const Octet3& on_b) {
        angular_a = angular_a + batch.inverse_inertia_a * on_a;
        angular_b = angular_b - batch.inverse_inertia_b * on_b;
    }
    void apply(const Batch& batch, const Row& row, const Octet3& impulse) {
        linear_a = linear_a + impulse * batch.inverse_mass_a;
        linear_b = linear_b - impulse * batch.inverse_mass_b;
        twist(batch, cross(row.arm_a, impulse), cross(row.arm_b, impulse));
    }
};

ContactSolver::Lanes ContactSolver::gather(const Batch& batch, Vec3f BodyMotion::* linear,
                                           Vec3f BodyMotion::* angular) const {
    const auto four = [&](const uint32_t* slots, Vec3f BodyMotion::* field) {
        return lanes_from(bodies_[slots[0]].motion.*field, bodies_[slots[1]].motion.*field,
                          bodies_[slots[2]].motion.*field, bodies_[slots[3]].motion.*field);
    };
    const auto eight = [&](const std::array<uint32_t, kOctetLanes>& slots, Vec3f BodyMotion::* field) {
        const Wide3 low = four(slots.data(), field);
        const Wide3 high = four(&slots[kLanes], field);
        return Octet3{joined(low.x, high.x), joined(low.y, high.y), joined(low.z, high.z)};
    };
    return {eight(batch.a, linear), eight(batch.a, angular), eight(batch.b, linear), eight(batch.b, angular)};
}

void ContactSolver::scatter(const Batch& batch, const Lanes& lanes) {
    const auto four = [&](const uint32_t* slots, Vec3f BodyMotion::* field, const Wide3& from) {
        lanes_to(from, bodies_[slots[0]].motion.*field, bodies_[slots[1]].motion.*field,
                 bodies_[slots[2]].motion.*field, bodies_[slots[3]].motion.*field);
    };
    const auto eight = [&](const std::array<uint32_t, kOctetLanes>& slots, Vec3f BodyMotion::* field,
                           const Octet3& from) {
        four(slots.data(), field, {low_half(from.x), low_half(from.y), low_half(from.z)});
        four(&slots[kLanes], field, {high_half(from.x), high_half(from.y), high_half(from.z)});
    };
    eight(batch.a, &BodyMotion::velocity, lanes.linear_a);
    eight(batch.a, &BodyMotion::spin, lanes.angular_a);
    eight(batch.b, &BodyMotion::velocity, lanes.linear_b);
    eight(batch.b, &BodyMotion::spin, lanes.angular_b);
}

/// Colors the graph greedily, and packs each color into batches of manifolds with about as many points.
void ContactSolver::make_batches() {
    // A manifold that finds no free color gets a batch of its own.
    constexpr uint64_t kOverflow = 64;
    std::vector<uint64_t> used(bodies_.size());
    std::vector<uint64_t> order;
    order.reserve(contacts_.size());
    for (const ContactConstraint& contact : contacts_) {
        const uint64_t color = std::countr_one(used[contact.slot_a] | used[contact.slot_b]);
        for (const uint32_t slot : {contact.slot_a, contact.slot_b}) {
            if (color < kOverflow && bodies_[slot].inverse_mass > 0) used[slot] |= uint64_t{1} << color;
        }
        order.push_back((color * kMaxContactPoints + kMaxContactPoints - contact.pair->count) << 32 |
                        order.size());
    }
    sort_by_word(order, 32, (kOverflow + 1) * kMaxContactPoints);
    batches_.clear();
    uint32_t rows = 0;
    uint64_t last_color = kOverflow;
    for (const uint64_t key : order) {
        const auto index = static_cast<uint32_t>(key);
        const uint64_t color = (key >> 32) / kMaxContactPoints;
        if (color != last_color || color == kOverflow || batches_.back().lanes == kOctetLanes) {
            batches_.push_back({.first_row = rows, .row_count = contacts_[index].pair->count});
            rows += batches_.back().row_count;
            last_color = color;
        }
        batches_.back().contacts[batches_.back().lanes++] = index;
    }
    if (rows_.size() < rows) rows_.resize(rows);
}

void ContactSolver::fill_lane(Batch& batch, int lane) {
    const ContactConstraint& contact = contacts_[batch.contacts[lane]];
    batch.a[lane] = contact.slot_a;
    batch.b[lane] = contact.slot_b;
    batch.inverse_mass_a[lane] = bodies_[contact.slot_a].inverse_mass;
    batch.inverse_mass_b[lane] = bodies_[contact.slot_b].inverse_mass;
    batch.inverse_inertia_a.set_lane(lane, bodies_[contact.slot_a].inverse_inertia);
    batch.inverse_inertia_b.set_lane(lane, bodies_[contact.slot_b].inverse_inertia);
    batch.rolling.set_lane(lane, contact.pair->rolling);
    batch.rolling_arm[lane] = rolling_arm_of(*contact.a, contact.points[0]);
    const BodyFrame& a = *contact.a;
    const BodyFrame* b = contact.b;
    const Vec3f apart = to_vec3f(a.position - (b != nullptr ? b->position : to_vec3(contact.pair->origin)));
    const Mat3 turn_b = b != nullptr ? b->turn : diagonal(1);
    const Vec3f to_mass_b = b != nullptr ? b->to_mass : Vec3f{};
    for (uint32_t i = 0; i < contact.pair->count; ++i) {
        const ContactPoint& point = contact.points[i];
        Row& row = rows_[batch.first_row + i];
        const Vec3f at = a.turn * point.on_a;
        const Vec3f normal = turn_b * point.normal;
        row.arm_a.set_lane(lane, at - a.to_mass);
        row.arm_b.set_lane(lane, at + apart - to_mass_b);
        row.normal.set_lane(lane, normal);
        row.friction.set_lane(lane, point.friction);
        row.impulse[lane] = point.impulse;
        row.mass[lane] = 1;
        row.start_gap[lane] = point.separation + dot(normal, at + apart - turn_b * point.on_b);
    }
}

SCREE_HOT_LOOP void ContactSolver::fill(Batch& batch) {
    std::ranges::fill(rows_of(batch), Row{});
    for (int lane = 0; lane < batch.lanes; ++lane) fill_lane(batch, lane);
    const auto turning = [](const WideMatrix<Octet>& m, const Octet3& arm) {
        return trace(m) * dot(arm, arm) - dot(arm, m * arm);
    };
    const Lanes velocities = gather(batch, &BodyMotion::velocity, &BodyMotion::spin);
    const Octet linear = batch.inverse_mass_a + batch.inverse_mass_b + 1e-20F;
    for (Row& row : rows_of(batch)) {
        Lanes unit;
        unit.apply(batch, row, row.normal);
        row.response = unit.relative_at(row);
        const Octet along = dot(row.normal, row.response);
        // One mass for every direction of sliding, from a bound on the tangent plane's larger eigenvalue.
        row.slide_mass = row.mass / (2 * linear + turning(batch.inverse_inertia_a, row.arm_a) +
                                     turning(batch.inverse_inertia_b, row.arm_b) - along);
        row.mass /= along + 1e-20F;
        row.friction = row.friction - row.normal * dot(row.friction, row.normal);
        row.gap = row.start_gap;
        row.approach = -dot(velocities.relative_at(row), row.normal);
    }
}

void ContactSolver::prepare(std::span<ContactConstraint> contacts, std::span<SolverBody> bodies,
                            size_t threads) {
    contacts_ = contacts;
    bodies_ = bodies;
    make_batches();
    for_each_chunk(batches_.size(), kBatchesPerChunk, threads, [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) fill(batches_[i]);
    });
}

SCREE_HOT_LOOP void ContactSolver::warm_start() {
    for (const Batch& batch : batches_) {
        Lanes lanes = gather(batch, &BodyMotion::velocity, &BodyMotion::spin);
        for (const Row& row : rows_of(batch))
            lanes.apply(batch, row, row.normal * row.impulse + row.friction);
        lanes.twist(batch, batch.rolling, batch.rolling);
        scatter(batch, lanes);
    }
}

template <bool Pushes>
void ContactSolver::solve(Batch& batch) {
    constexpr Softness kSoft = Softness::of(60, 10);
    if constexpr (!Pushes) {
        const Lanes moves = gather(batch, &BodyMotion::moved, &BodyMotion::turned);
        for (Row& row : rows_of(batch)) row.gap = row.start_gap + dot(row.normal, moves.relative_at(row));
    }
    Lanes lanes = gather(batch, &BodyMotion::velocity, &BodyMotion::spin);
    Octet load{};
    for (Row& row : rows_of(batch)) {
        const Octet3 velocity = lanes.relative_at(row);
        const Octet speed = dot(velocity, row.normal);
        // A speculative contact allows the speed that just closes its gap.
        Octet excess = row.mass * (speed + larger(row.gap, Octet{}) * (1 / kSubstepSeconds));
        if constexpr (Pushes) {
            const Octet bias = larger(row.gap * kSoft.rate, octet(-kMaxPushSpeed));
            excess =
                row.gap > 0 ? excess : row.mass * kSoft.mass * (speed + bias) + row.impulse * kSoft.impulse;
        }
        const Octet impulse = larger(row.impulse - excess, Octet{});
        const Octet added = impulse - row.impulse;
        const Octet3 after = velocity + row.response * added;
        const Octet3 slide = after - row.normal * dot(after, row.normal);
        const Octet3 friction = limited(row.friction - slide * row.slide_mass, kFriction * impulse);
        lanes.apply(batch, row, row.normal * added + (friction - row.friction));
        row.impulse = impulse;
        row.friction = friction;
        if constexpr (!Pushes) row.total_impulse += impulse;
        load += impulse;
    }
    if constexpr (!Pushes) {
        const Octet mass = 1.5F / (trace(batch.inverse_inertia_a) + trace(batch.inverse_inertia_b) + 1e-15F);
        const Octet3 rolling =
            limited(batch.rolling - (lanes.angular_a - lanes.angular_b) * mass, batch.rolling_arm * load);
        lanes.twist(batch, rolling - batch.rolling, rolling - batch.rolling);
        batch.rolling = rolling;
    }
    scatter(batch, lanes);
}

SCREE_HOT_LOOP void ContactSolver::push() {
    for (Batch& batch : batches_) solve<true>(batch);
}

SCREE_HOT_LOOP void ContactSolver::relax() {
    for (Batch& batch : batches_) solve<false>(batch);
}

void ContactSolver::store(const Batch& batch, int lane) {
    ContactConstraint& contact = contacts_[batch.contacts[lane]];
    contact.pair->rolling = batch.rolling.lane(lane);
    float hardest = 0;
    for (uint32_t i = 0; i < contact.pair->count; ++i) {
        const Row& row = rows_[batch.first_row + i];
        ContactPoint& point = contact.points[i];
        point.impulse = row.impulse[lane];
        point.friction = row.friction.lane(lane);
        contact.last_impulse += row.normal.lane(lane) * point.impulse + point.friction;
        const float total = row.total_impulse[lane];
        if (row.approach[lane] < kLeastImpactSpeed || total <= 0) continue;
        contact.impact_impulse += total;
        contact.impact_speed = std::max(contact.impact_speed, row.approach[lane]);
        if (total > hardest) contact.impact_point = i;
        hardest = std::max(hardest, total);
    }
}

void ContactSolver::finish(size_t threads) {
    for_each_chunk(batches_.size(), 4 * kBatchesPerChunk, threads, [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            for (int lane = 0; lane < batches_[i].lanes; ++lane) store(batches_[i], lane);
        }
    });
}

}  // namespace scree::physics
