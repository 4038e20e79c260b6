#include "physics/commands.h"

#include <algorithm>

#include "physics/character/character_desc.h"

namespace scree::physics {
namespace {

template <class T, class... Fields>
void copy_changed(const T& before, const T& after, T& target, Fields T::*... fields) {
    ((before.*fields != after.*fields ? void(target.*fields = after.*fields) : void()), ...);
}

void give_order(CharacterState& character, const Order& order) {
    character.order = order;
    character.path.clear();
    character.awaits_path = false;
    character.status =
        !order.steering && (order.chase != 0 || order.goal) ? PathStatus::kSearching : PathStatus::kIdle;
}

void apply(const CharacterChange& change, CharacterState& character) {
    if (change.position) {
        character.position = *change.position;
        character.lag = 0;
        character.search_radius = 0;
    }
    character.velocity = change.velocity.value_or(character.velocity);
    if (change.velocity && change.velocity->y > 0) character.footing = Footing::kAloft;
    character.yaw = change.yaw.value_or(character.yaw);
    if (change.yaw) character.heading = *change.yaw;
    if (change.desc) character.desc = within_limits(*change.desc);
    if (change.position || change.desc || change.order.value_or(character.order) != character.order)
        give_order(character, change.order.value_or(character.order));
    character.resting = false;
}

}  // namespace

void apply_to_characters(const Command& command, std::vector<CharacterState>& characters) {
    if (const auto* added = std::get_if<AddCharacter>(&command)) {
        characters.push_back({added->character, {.heading = added->character.yaw}});
        characters.back().desc = within_limits(added->character.desc);
        give_order(characters.back(), added->character.order);
    } else if (const auto* set = std::get_if<SetCharacter>(&command)) {
        const auto found = std::ranges::find(characters, set->id, &Character::id);
        if (found != characters.end()) apply(set->change, *found);
    } else if (const auto* removed = std::get_if<RemoveCharacter>(&command)) {
        std::erase_if(characters, [&](const Character& one) { return one.id == removed->id; });
    }
}

void apply(const SetPlayer& command, std::optional<PlayerState>& player) {
    const auto& [before, after] = command;
    if (!after) {
        player.reset();
    } else if (!before || !player) {
        player = PlayerState{*after, {.heading = after->yaw}};
    } else {
        copy_changed<Player>(*before, *after, *player, &Player::position, &Player::velocity, &Player::yaw,
                             &Player::pitch, &Player::view, &Player::route, &Player::lamp, &Player::footing,
                             &Player::desc);
        if (before->position != after->position) {
            player->lag = 0;
            player->search_radius = 0;
        }
        player->resting = player->resting && before->position == after->position &&
                          before->velocity == after->velocity && before->route == after->route &&
                          before->desc == after->desc;
    }
    if (player) player->desc = within_limits(player->desc);
}

void apply(const SetAnimal& command, std::vector<AnimalState>& animals) {
    const auto& [before, after] = command;
    if (!before) {
        animals.push_back({*after, {.rng = after->seed, .goal = after->heading}});
        return;
    }
    const auto found = std::ranges::find(animals, before->id, &Animal::id);
    if (found == animals.end()) return;
    if (!after) {
        animals.erase(found);
        return;
    }
    copy_changed<Animal>(*before, *after, *found, &Animal::kind, &Animal::position, &Animal::heading,
                         &Animal::wild, &Animal::seed);
    if (before->seed != after->seed) found->rng = after->seed;
    found->walk.resting = false;
}

}  // namespace scree::physics
