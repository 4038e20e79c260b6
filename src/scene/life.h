#pragma once

#include <scree/engine.h>

#include "scene/plan.h"

namespace scree::scene {

/// Gives the engine the plan's player, bodies, animals and lamps. Waits for the GPU.
Result<> bring_to_life(Engine& engine, const Plan& plan);

}  // namespace scree::scene
