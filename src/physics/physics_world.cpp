#include "physics/physics_world.h"

#include "core/try.h"
#include "physics/depenetration.h"

namespace scree::physics {

Result<> PhysicsWorld::restore(MoverState state) {
    if (state.bodies.size() > kMaxBodies) return fail("a world holds at most {} bodies", kMaxBodies);
    for (const BodyState& body : state.bodies) SCREE_TRY(bodies_.check(body));
    state_ = std::move(state);
    return {};
}

void PhysicsWorld::apply(const Command& command) {
    if (const auto* player = std::get_if<SetPlayer>(&command)) physics::apply(*player, state_.player);
    if (const auto* animal = std::get_if<SetAnimal>(&command)) physics::apply(*animal, state_.animals);
    if (const auto* steer = std::get_if<Steer>(&command)) state_.steering = steer->steering;
    if (const auto* wildlife = std::get_if<SetWildlife>(&command)) state_.wildlife = wildlife->count;
    if (const auto* added = std::get_if<AddBody>(&command)) bodies_.add(added->body);
    if (const auto* removed = std::get_if<RemoveBody>(&command)) bodies_.remove(removed->id);
}

bool PhysicsWorld::at_rest() const { return bodies_.at_rest() && (!state_.player || state_.player->resting); }

std::vector<Int3> PhysicsWorld::tiles_needed(int ticks) const {
    std::vector<Box> boxes;
    if (const std::optional<PlayerState>& player = state_.player; player && is_finite(player->position)) {
        boxes.push_back(reach_of(*player, ticks).cells());
        if (player->search_radius > 0) boxes.push_back(search_box(extent_of(*player), player->search_radius));
    }
    bodies_.add_needs(ticks, bounds_, boxes);
    herd_.add_needs(ticks, boxes);
    // Beyond an endless world's window there are no cells to read, and nothing moves.
    for (Box& box : boxes) box = world_.endless ? intersect(box, bounds_) : box;
    return tiles_touching(boxes);
}

void PhysicsWorld::take(const SharedReadback& readback) {
    for (const Box& cells : colliders_.replace(readback)) bodies_.wake_near(cells);
    herd_.welcome(readback->meadows);
}

Surroundings PhysicsWorld::surroundings(const Player& player) const {
    Surroundings around(player.position);
    const Aabb reach = reach_of(player);
    colliders_.for_each_triangle(reach, [&](const Triangle& triangle) { around.add(triangle); });
    bodies_.add_faces(reach, around);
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

void PhysicsWorld::move_player(PlayerState& player) {
    player.resting = false;
    if (!can_move(player)) return;
    if (free_player()) {
        player.velocity = {};
        return;
    }
    const Vec3 start = player.position;
    Surroundings around = surroundings(player);
    stand_up(player, around);
    if (player.position != start) around = surroundings(player);
    for (const Push& push : walk(player, state_.steering, around, colliders_)) bodies_.push(push);
    player.resting = player.footing != Footing::kAloft && length(player.position - start) < 1e-4;
}

void PhysicsWorld::tick() {
    if (state_.player) move_player(*state_.player);
    bodies_.tick(bounds_, world_.endless);
    herd_.tick();
}

}  // namespace scree::physics
