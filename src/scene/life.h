#pragma once

#include <scree/engine.h>

#include "scene/plan/plan.h"

namespace scree::scene {

/// Gives the engine the plan's player, characters, bodies, joints, animals, lamps and blades. A list that the
/// plan gives takes the place of a save's. With `cut`, the world is a part of the scene, and bodies and
/// animals outside it are left out. Waits for the GPU.
Result<> bring_to_life(Engine& engine, const Plan& plan, bool cut);

}  // namespace scree::scene
