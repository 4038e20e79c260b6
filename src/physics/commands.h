// What commands do to the state of movers. Each takes effect between two ticks.
#pragma once

#include <scree/command.h>

#include "core/mover_state.h"

namespace scree::physics {

using namespace command;  // NOLINT(google-build-using-namespace)
using Command = ToPhysics;

void apply(const SetPlayer& command, std::optional<PlayerState>& player);
void apply(const SetAnimal& command, std::vector<AnimalState>& animals);
/// Any command that is not about characters does nothing.
void apply_to_characters(const Command& command, std::vector<CharacterState>& characters);

}  // namespace scree::physics
