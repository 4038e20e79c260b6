#pragma once

#include <scree/engine.h>

#include "engine/keeper.h"
#include "engine/land_keeper.h"
#include "render/geometry/grass/trail.h"

namespace scree {

struct Engine::Impl {
    Impl(World new_world, Simulation new_simulation, uint64_t history_bytes);
    /// An endless world's window is still empty.
    [[nodiscard]] static Result<std::unique_ptr<Impl>> create(Device& device, EngineDesc desc);

    [[nodiscard]] static Result<Engine> open(Device& device, const io::SavedWorld& saved,
                                             const OpenDesc& desc);

    template <class Errand>
    auto keep(Errand errand) {
        return land_keeper ? errand(*land_keeper) : errand(keeper);
    }
    /// Fails if a save to `path` would replace damaged regions that it cannot carry over.
    Result<> check_replaces(const std::filesystem::path& path) const;
    /// `write` runs on another thread.
    Ticket<> save(std::function<Result<>(const io::SavedWorld&)> write);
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
    io::LandDamage damage;  ///< Of the save that was opened, for every later one to keep.
    std::filesystem::path opened_from;
    std::unique_ptr<stream::Streamer> streamer;
    // Last, because they finish their errands while the world still exists.
    Keeper keeper;
    std::optional<LandKeeper> land_keeper;
};

}  // namespace scree
