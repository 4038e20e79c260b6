#pragma once

#include <scree/engine.h>

#include "engine/keeper.h"
#include "engine/land_keeper.h"
#include "grass/trail.h"

namespace scree {

struct Engine::Parts {
    Parts(World new_world, Simulation new_simulation, uint64_t history_bytes);
    /// An endless world's window is still empty.
    [[nodiscard]] static Result<std::unique_ptr<Parts>> create(Device& device, EngineDesc desc);

    template <class Errand>
    auto keep(Errand errand) {
        return land_keeper ? errand(*land_keeper) : errand(keeper);
    }
    /// Where an endless world's window should be.
    [[nodiscard]] Vec3 focus() const;
    void move_all();

    World world;
    Simulation simulation;
    SmoothTerrain smooth;
    Physics physics;
    Notes notes;
    Emitters emitters;
    grass::Trail trail;
    std::optional<Vec3> followed;
    std::vector<std::string> warnings;
    std::shared_ptr<void> claim;
    std::unique_ptr<stream::Streamer> streamer;
    // Last, because they finish their errands while the world still exists.
    Keeper keeper;
    std::optional<LandKeeper> land_keeper;
};

}  // namespace scree
