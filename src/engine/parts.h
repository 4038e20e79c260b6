#pragma once

#include <scree/engine.h>

#include "engine/keeper.h"

namespace scree {

struct Engine::Parts {
    Parts(World new_world, Simulation new_simulation, uint64_t history_bytes);

    World world;
    Simulation simulation;
    SmoothTerrain smooth;
    Physics physics;
    Notes notes;
    Emitters emitters;
    Keeper keeper;  ///< Last, because it finishes its errands while the world still exists.
};

}  // namespace scree
