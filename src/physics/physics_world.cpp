#include "physics/physics_world.h"

#include "physics/depenetration.h"

namespace scree::physics {

void PhysicsWorld::apply(const Command& command) {
    if (const auto* player = std::get_if<SetPlayer>(&command)) physics::apply(*player, state_.player);
    if (const auto* animal = std::get_if<SetAnimal>(&command)) physics::apply(*animal, state_.animals);
    if (const auto* steer = std::get_if<Steer>(&command)) state_.steering = steer->steering;
    if (const auto* wildlife = std::get_if<SetWildlife>(&command)) state_.wildlife = wildlife->count;
    if (const auto* added = std::get_if<AddBody>(&command)) bodies_.add(added->body);
    if (const auto* removed = std::get_if<RemoveBody>(&command)) bodies_.remove(removed->id);
    if (const auto* set = std::get_if<SetBody>(&command)) bodies_.apply(*set);
    if (const auto* push = std::get_if<PushBody>(&command)) bodies_.apply(*push);
    if (const auto* added = std::get_if<AddJoint>(&command)) bodies_.add(added->joint);
    if (const auto* motor = std::get_if<SetMotor>(&command)) bodies_.apply(*motor);
    if (const auto* removed = std::get_if<RemoveJoint>(&command)) bodies_.remove_joint(removed->id);
}

void PhysicsWorld::blast(Vec3 center, double radius) {
    if (!is_finite(center) || !std::isfinite(radius) || radius <= 0) return;
    bodies_.blast(center, radius);
    herd_.blast(center, radius);
    if (!state_.player || !is_finite(state_.player->position)) return;
    PlayerState& player = *state_.player;
    const Vec3 kick = blast_kick(center, radius, player.position + kUpward * (kPlayerHeight / 2));
    if (kick == Vec3{}) return;
    player.velocity = at_most(player.velocity + kick, kMaxSpeed);
    player.footing = Footing::kAloft;
    player.resting = false;
}

bool PhysicsWorld::at_rest() const { return bodies_.at_rest() && (!state_.player || state_.player->resting); }

std::vector<Int3> PhysicsWorld::tiles_needed(int ticks) const {
    std::vector<Box> boxes;
    if (const std::optional<PlayerState>& player = state_.player; player && is_finite(player->position)) {
        // A body may carry or strike it.
        const double shoved = bodies_.at_rest() ? 0 : kMaxSpeed * kTickSeconds;
        boxes.push_back(reach_of(*player, ticks).grown(shoved).cells());
        if (player->search_radius > 0) boxes.push_back(search_box(extent_of(*player), player->search_radius));
    }
    bodies_.add_needs(ticks, bounds_, watches_sleepers_, boxes);
    herd_.add_needs(ticks, boxes);
    // Beyond an endless world's window there are no cells to read, and nothing moves.
    for (Box& box : boxes) box = world_.endless ? intersect(box, bounds_) : box;
    return tiles_touching(boxes);
}

void PhysicsWorld::take(const SharedReadback& readback) {
    for (const Box& cells : colliders_.replace(readback)) bodies_.wake(cells);
    herd_.welcome(readback->meadows);
}

Surroundings PhysicsWorld::surroundings(const Player& player, const Aabb& reach, bool only_sleepers) const {
    Surroundings around(player.position);
    colliders_.for_each_triangle(reach, [&](const Triangle& triangle) { around.add(triangle); });
    around.add_powder(reach, colliders_);
    bodies_.add_faces(reach, only_sleepers, around);
    return around;
}

bool PhysicsWorld::can_move(const Player& player) const {
    return is_finite(player.position) && is_finite(player.velocity) &&
           colliders_.knows(reach_of(player).cells());
}

bool PhysicsWorld::free_player() {
    if (!state_.player || !can_move(*state_.player)) return false;
    PlayerState& player = *state_.player;
    if (player.search_radius == 0 && !is_buried(player, colliders_)) return false;
    player.position =
        player.position + depenetrate(player.search_radius, colliders_, bounds_, extent_of(player), true);
    return true;
}

std::optional<CharacterProxy> PhysicsWorld::move_player(PlayerState& player) {
    player.resting = false;
    if (!can_move(player)) return std::nullopt;
    if (free_player()) {
        player.velocity = {};
        return std::nullopt;
    }
    const Vec3 start = player.position;
    Surroundings around = surroundings(player, reach_of(player), false);
    stand_up(player, around);
    if (player.position != start) around = surroundings(player, reach_of(player), false);
    const Vec3 origin = player.position;
    const auto support_of = [&] {
        const BodyId id = body_under(player, player.position - origin, around);
        return id == 0 ? kNoBody : bodies_.index_of(id);
    };
    const auto velocity_of = [&](int32_t support) {
        return support == kNoBody ? Vec3{} : bodies_.velocity_at(support, player.position);
    };
    const int32_t left = support_of();
    const std::vector<Push> pushes = walk(player, state_.steering, around, colliders_);
    const int32_t support = support_of();
    // While it stands on a body, its velocity counts against that.
    if (player.footing != Footing::kGround) player.velocity = player.velocity + velocity_of(left);
    if (left == kNoBody && dot(player.velocity, velocity_of(support)) > 0)
        player.velocity = player.velocity - level_part(velocity_of(support));
    for (const Push& push : pushes) {
        if (support == kNoBody || push.body != state_.bodies[support].id)
            bodies_.bump(push.body, push.point, push.velocity);
    }
    const bool moved = length(player.position - start) >= 1e-4;
    player.resting = player.footing != Footing::kAloft && !moved;
    if (left != kNoBody && left != support) bodies_.weigh_down(left, start, true);
    if (support != kNoBody)
        bodies_.weigh_down(support, player.position,
                           length(level_part(player.position - start)) >= 1e-4 || left != support);
    if (moved) {
        // What has come to rest on its head.
        const Aabb was = extent_of(Player{.position = start});
        bodies_.wake_overlapping(
            {{was.low.x + 0.5, was.high.y - 0.25, was.low.z + 0.5}, was.high + Vec3{-0.5, 0.75, -0.5}});
    }
    const Vec3 own = level_part(player.position - origin) * (1 / kTickSeconds) + kUpward * player.velocity.y;
    const Vec3 carried = velocity_of(support);
    return CharacterProxy{.feet = player.position + carried * kTickSeconds,
                          .velocity = at_most(own + carried, kMaxSpeed),
                          .grounded = player.footing == Footing::kGround,
                          .support = support};
}

void PhysicsWorld::carry_player(PlayerState& player, const CharacterProxy& proxy,
                                const ModelTransform& support) {
    Vec3 by = proxy.shove;
    if (proxy.support != kNoBody && !state_.bodies[proxy.support].asleep) {
        const ModelTransform now = bodies_.world_from_model(state_.bodies[proxy.support]);
        by = by + (now.to_world(support.to_model(player.position)) - player.position);
        const double turn = yaw_of(now.rotation * support.rotation.inverse() * way_of(0));
        player.yaw += turn;
        player.heading += turn;
    }
    by = at_most(by, 1.1 * kMaxSpeed * kTickSeconds);
    player.velocity = at_most(player.velocity + proxy.kick, kMaxSpeed);
    const Aabb reach = reach_of(player, 0).swept(by);
    if (by == Vec3{} || !colliders_.knows(extent_of(player).swept(by).cells())) return;
    // Bodies that have moved are where they have pushed it to, and would only be in the way.
    shove(player, by, surroundings(player, reach, true));
    player.resting = player.resting && length(by) < 1e-4;
}

void PhysicsWorld::tick() {
    std::vector<CharacterProxy> proxies;
    const std::optional<CharacterProxy> player = state_.player ? move_player(*state_.player) : std::nullopt;
    herd_.tick(proxies);
    if (player) proxies.push_back(*player);
    const ModelTransform support = player && player->support != kNoBody
                                       ? bodies_.world_from_model(state_.bodies[player->support])
                                       : ModelTransform{};
    bodies_.tick(bounds_, world_.endless, proxies);
    herd_.take_blows(std::span(proxies).first(state_.animals.size()));
    if (player) carry_player(*state_.player, proxies.back(), support);
}

}  // namespace scree::physics
