#include "physics/physics_world.h"

#include "core/try.h"
#include "physics/character/character_desc.h"
#include "physics/character/crowd.h"
#include "physics/character/cylinders.h"
#include "physics/depenetration.h"

namespace scree::physics {

namespace {

Intent player_intent(PlayerState& player, const std::optional<Steering>& steering) {
    if (steering) return intent_of(*steering, player.yaw, player.pitch, player.desc);
    std::vector<Waypoint>& route = player.route;
    // In the air it cannot stop on a spot, so passing over one will do.
    const double near_enough = player.footing == Footing::kGround ? 1e-3 : player.desc.speed * kTickSeconds;
    while (!route.empty() && is_finite(player.position)) {
        const Vec3 way{route.front().x - player.position.x, 0, route.front().z - player.position.z};
        if (is_finite(way) && length(way) > near_enough) {
            player.yaw += portable::wrap_angle(yaw_of(way) - player.yaw) * 0.06;
            return {.velocity = at_most(way * (1 / kTickSeconds), player.desc.speed), .precise = true};
        }
        route.erase(route.begin());
        if (route.empty()) player.velocity = kUpward * player.velocity.y;
    }
    return {.precise = true};
}

}  // namespace

Result<> PhysicsWorld::restore(MoverState state) {
    if (state.characters.size() > kMaxCharacters)
        return fail("there are more than {} characters", kMaxCharacters);
    for (const CharacterState& character : state.characters) {
        SCREE_TRY(check_character(character, world_.materials));
        SCREE_TRY(check_path(character.path));
        SCREE_TRY(check_path(character.next_path));
    }
    if (state.player) {
        state.player->desc = within_limits(state.player->desc);
        SCREE_TRY(check_desc(state.player->desc, world_.materials));
    }
    return bodies_.restore(std::move(state));
}

void PhysicsWorld::apply(const Command& command) {
    apply_to_characters(command, state_.characters);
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
    for (const Walker& walker : walkers()) {
        if (!is_finite(walker.position)) continue;
        const Vec3 kick = blast_kick(center, radius, walker.position + kUpward * (walker.desc.height / 2));
        if (kick == Vec3{}) continue;
        walker.velocity = at_most(walker.velocity + kick, kMaxSpeed);
        walker.footing = Footing::kAloft;
        walker.progress.resting = false;
    }
}

bool PhysicsWorld::at_rest() const {
    const auto rests = [](const CharacterState& one) {
        return one.resting && one.status != PathStatus::kSearching && one.status != PathStatus::kWalking;
    };
    return bodies_.at_rest() && (!state_.player || state_.player->resting) &&
           std::ranges::all_of(state_.characters, rests);
}

std::vector<Int3> PhysicsWorld::tiles_needed(int ticks) const {
    std::vector<Box> boxes;
    for_each_cylinder(state_, [&](const Cylinder& one) {
        if (!is_finite(one.feet) || !is_finite(one.velocity)) return;
        Aabb reach = reach_of(one.feet, one.velocity, *one.desc, ticks);
        // A body may carry or strike it.
        constexpr double kShove = kMaxSpeed * kTickSeconds;
        if (!bodies_.at_rest() && bodies_.any_near(reach.grown(kShove * ticks))) reach = reach.grown(kShove);
        boxes.push_back(reach.cells());
        if (one.progress->search_radius > 0)
            boxes.push_back(search_box(extent_of(one.feet, *one.desc), one.progress->search_radius));
    });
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

bool PhysicsWorld::free_player() {
    return state_.player && locomotion_.free_from_rock(walker_of(*state_.player));
}

std::vector<Walker> PhysicsWorld::walkers() {
    std::vector<Walker> all;
    all.reserve(state_.animals.size() + state_.characters.size() + 1);
    for (AnimalState& animal : state_.animals) all.push_back(walker_of(animal));
    for (CharacterState& character : state_.characters) all.push_back(walker_of(character));
    if (state_.player) all.push_back(walker_of(*state_.player));
    return all;
}

void PhysicsWorld::tick() {
    std::vector<Intent> intents;
    herd_.add_intents(intents);
    add_character_intents(state_, colliders_, intents);
    if (state_.player) intents.push_back(player_intent(*state_.player, state_.steering));
    const std::vector<Walker> all = walkers();
    const std::span<CharacterProxy> proxies = locomotion_.move(all, intents, state_.player.has_value());
    bodies_.tick(bounds_, world_.endless, proxies);
    const std::vector<double> turns = locomotion_.carry(all);
    for (CharacterState& character : state_.characters) {
        if (!character.order.steering) character.yaw = character.heading;
    }
    if (state_.player) state_.player->yaw += turns.back();
}

}  // namespace scree::physics
