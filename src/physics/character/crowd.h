// How characters follow their paths, and keep clear of one another.
#pragma once

#include "physics/character/character_controller.h"

namespace scree::physics {

/// Where each character is to go. None for one that is steered, has no order, or chases what is gone.
[[nodiscard]] std::vector<std::optional<Vec3>> targets_of(const MoverState& state);

/// Gives a character a path that was found for a place which it may have left since. An empty one means that
/// there is no way.
void take_path(CharacterState& character, std::vector<PathPoint> path);

/// Moves each character's status and path on, and appends what it wants to do.
void add_character_intents(MoverState& state, const Colliders& colliders, std::vector<Intent>& intents);

void add_character_models(std::span<const CharacterState> characters, std::vector<PosedModel>& models);

}  // namespace scree::physics
