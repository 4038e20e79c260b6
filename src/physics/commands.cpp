#include "physics/commands.h"

#include <algorithm>

namespace scree::physics {
namespace {

template <class T, class... Fields>
void copy_changed(const T& before, const T& after, T& target, Fields T::*... fields) {
    ((before.*fields != after.*fields ? void(target.*fields = after.*fields) : void()), ...);
}

}  // namespace

void apply(const SetPlayer& command, std::optional<PlayerState>& player) {
    const auto& [before, after] = command;
    if (!after) {
        player.reset();
    } else if (!before || !player) {
        player = PlayerState{*after, {.heading = after->yaw}};
    } else {
        copy_changed<Player>(*before, *after, *player, &Player::position, &Player::velocity, &Player::yaw,
                             &Player::pitch, &Player::view, &Player::route, &Player::lamp, &Player::footing);
        if (before->position != after->position) {
            player->lag = 0;
            player->search_radius = 0;
        }
        player->resting = player->resting && before->position == after->position &&
                          before->velocity == after->velocity && before->route == after->route;
    }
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
}

}  // namespace scree::physics
