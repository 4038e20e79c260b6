#include "physics/character/locomotion.h"

#include "core/work_sharing.h"
#include "physics/depenetration.h"

namespace scree::physics {
namespace {

/// One that stands still feels for the ground only so often.
constexpr uint32_t kTicksBetweenFeeling = 4;
constexpr size_t kWalkersPerChunk = 8;
constexpr double kNoMove = 1e-4;

Aabb reach_around(const Walker& walker, int ticks = 1) {
    return reach_of(walker.position, walker.velocity, walker.desc, ticks);
}

}  // namespace

Surroundings Locomotion::surroundings(const Walker& walker, const Aabb& reach, bool only_sleepers) const {
    Surroundings around(walker.position, walker.desc, colliders_, reach);
    around.add_powder();
    bodies_.add_faces(reach, only_sleepers, around);
    return around;
}

bool Locomotion::can_move(const Walker& walker) const {
    return is_finite(walker.position) && is_finite(walker.velocity) &&
           colliders_.knows(reach_around(walker).cells());
}

bool Locomotion::free_from_rock(const Walker& walker) const {
    return can_move(walker) &&
           leave_rock(walker, {walker.position, walker.desc, colliders_, reach_around(walker)});
}

bool Locomotion::leave_rock(const Walker& walker, const Surroundings& terrain) const {
    if (walker.progress.search_radius == 0 && !is_buried(walker, terrain, colliders_)) return false;
    walker.position = walker.position + depenetrate(walker.progress.search_radius, colliders_, bounds_,
                                                    extent_of(walker.position, walker.desc), true);
    return true;
}

Vec3 Locomotion::velocity_of(int32_t support, const Walker& walker) const {
    return support == kNoBody ? Vec3{} : bodies_.velocity_at(support, walker.position);
}

Locomotion::Move Locomotion::move_one(const Walker& walker, const Intent& intent) const {
    walker.progress.resting = false;
    if (!can_move(walker)) return {};
    Surroundings around(walker.position, walker.desc, colliders_, reach_around(walker));
    if (leave_rock(walker, around)) {
        walker.velocity = {};
        return {};
    }
    Move move{.made = true, .start = walker.position};
    around.add_powder();
    bodies_.add_faces(reach_around(walker), false, around);
    stand_up(walker, around);
    if (walker.position != move.start) around = surroundings(walker, reach_around(walker), false);
    const Vec3 origin = walker.position;
    const auto support_of = [&] {
        const BodyId id = body_under(walker, walker.position - origin, around);
        return id == 0 ? kNoBody : bodies_.index_of(id);
    };
    const auto is_wet = [&] { return colliders_.wet_share(walker.position, 1) > 0; };
    const double fall = walker.footing == Footing::kAloft && !is_wet() ? -walker.velocity.y : 0;
    move.left = support_of();
    move.pushes = walk(walker, intent, around, colliders_);
    move.support = support_of();
    if (fall > 0 && is_wet()) move.splash = fall;
    // While it stands on a body, its velocity counts against that.
    if (walker.footing != Footing::kGround)
        walker.velocity = walker.velocity + velocity_of(move.left, walker);
    if (move.left == kNoBody && dot(walker.velocity, velocity_of(move.support, walker)) > 0)
        walker.velocity = walker.velocity - level_part(velocity_of(move.support, walker));
    walker.progress.resting =
        walker.footing != Footing::kAloft && length(walker.position - move.start) < kNoMove;
    move.own = level_part(walker.position - origin) * (1 / kTickSeconds) + kUpward * walker.velocity.y;
    if (move.support != kNoBody) move.support_pose = bodies_.world_from_model(move.support);
    return move;
}

void Locomotion::touch_bodies(const Walker& walker, const Move& move) {
    for (const Push& push : move.pushes) {
        if (bodies_.index_of(push.body) != move.support) bodies_.bump(push.body, push.point, push.velocity);
    }
    if (move.left != kNoBody && move.left != move.support) bodies_.weigh_down(move.left, move.start, true);
    if (move.support != kNoBody)
        bodies_.weigh_down(
            move.support, walker.position,
            length(level_part(walker.position - move.start)) >= kNoMove || move.left != move.support);
    if (length(walker.position - move.start) < kNoMove) return;
    // What has come to rest on its head.
    const Aabb was = extent_of(move.start, walker.desc);
    bodies_.wake_overlapping(
        {{was.low.x + 0.5, was.high.y - 0.25, was.low.z + 0.5}, was.high + Vec3{-0.5, 0.75, -0.5}});
}

std::span<CharacterProxy> Locomotion::move(std::span<const Walker> walkers, std::span<const Intent> intents,
                                           bool has_player) {
    moves_.assign(walkers.size(), {});
    // Faces are found when they are first wanted, which only one thread may do. So those near a body move
    // here.
    std::vector<size_t> shared;
    for (size_t i = 0; i < walkers.size(); ++i) {
        const Walker& walker = walkers[i];
        const Aabb reach = reach_around(walker).swept(kUpward * walker.desc.step);
        const bool is_alone = (!has_player || i + 1 < walkers.size()) && walker.progress.search_radius == 0 &&
                              can_move(walker) && !bodies_.any_near(reach);
        const bool stands =
            is_alone && walker.progress.resting && intents[i].velocity == Vec3{} && !intents[i].jump;
        walker.progress.rested = stands ? (walker.progress.rested + 1) % kTicksBetweenFeeling : 0;
        if (!is_alone) {
            moves_[i] = move_one(walker, intents[i]);
        } else if (walker.progress.rested == 0) {
            colliders_.prepare(reach);
            shared.push_back(i);
        }
    }
    for_each_chunk(shared.size(), kWalkersPerChunk, sharing_threads(), [&](size_t, size_t first, size_t end) {
        for (const size_t i : std::span(shared).subspan(first, end - first))
            moves_[i] = move_one(walkers[i], intents[i]);
    });
    proxies_.clear();
    for (size_t i = 0; i < walkers.size(); ++i) {
        const Walker& walker = walkers[i];
        const Move& own = moves_[i];
        if (own.made) touch_bodies(walker, own);
        const Vec3 carried = velocity_of(own.support, walker);
        proxies_.push_back({.feet = walker.position + carried * kTickSeconds,
                            .velocity = at_most(own.own + carried, kMaxSpeed),
                            .radius = walker.desc.radius,
                            .height = walker.desc.height,
                            .step = walker.desc.step,
                            .grounded = walker.footing == Footing::kGround,
                            .support = own.support});
    }
    return proxies_;
}

std::vector<double> Locomotion::carry(std::span<const Walker> walkers) {
    std::vector<double> turns(walkers.size());
    for (size_t i = 0; i < walkers.size(); ++i) {
        const Walker& walker = walkers[i];
        const CharacterProxy& proxy = proxies_[i];
        if (!is_finite(walker.position) || !is_finite(walker.velocity) || walker.progress.search_radius > 0)
            continue;
        Vec3 by = proxy.shove;
        if (proxy.support != kNoBody && !bodies_.is_asleep(proxy.support)) {
            const ModelTransform& before = moves_[i].support_pose;
            const ModelTransform now = bodies_.world_from_model(proxy.support);
            by = by + (now.to_world(before.to_model(walker.position)) - walker.position);
            turns[i] = yaw_of(now.rotation * before.rotation.inverse() * way_of(0));
            walker.progress.heading += turns[i];
        }
        by = at_most(by, 1.1 * kMaxSpeed * kTickSeconds);
        walker.velocity = at_most(walker.velocity + proxy.kick, kMaxSpeed);
        if (by == Vec3{} || !colliders_.knows(extent_of(walker.position, walker.desc).swept(by).cells()))
            continue;
        // Bodies that have moved are where they have pushed it to, and would only be in the way.
        shove(walker, by, surroundings(walker, reach_around(walker, 0).swept(by), true));
        walker.progress.resting = walker.progress.resting && length(by) < kNoMove;
    }
    return turns;
}

}  // namespace scree::physics
