// Module: sim
#pragma once

#include <scree/world.h>

#include <cstdint>
#include <memory>

namespace scree {

class Automaton;

/// The version of the simulation rules. It changes whenever the same world would tick to different cells than
/// before. Saves record it.
inline constexpr uint32_t kRulesVersion = 4;

struct SimulationDesc {
    bool allow_sleep = true;  ///< Skips bricks at rest. Changes the speed, never the result.
};

struct Activity {
    uint64_t awake_bricks = 0;  ///< Bricks in which something can still move or react.
    /// No brick is awake, no cell flies, no liquid is left to level, no emitter is still to fire, and nothing
    /// is about to fall.
    bool at_rest = true;
    uint64_t flying_cells = 0;
};

/// Moves loose materials. Equal worlds give equal cells on every device. A world has at most one. An engine's
/// simulation runs the engine's whole tick, as Engine::step does.
class Simulation {
public:
    [[nodiscard]] static Result<Simulation> create(World& world, const SimulationDesc& desc = {});

    Simulation(Simulation&&) noexcept = default;
    Simulation& operator=(Simulation&&) noexcept = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() = default;

    /// Queues `ticks` fixed steps and returns at once; the ticket carries their outcome. If one does not
    /// fit the memory budget, the world stays at the tick before it.
    Ticket<> step(uint64_t ticks = 1);
    /// Like step, but stops at the first tick at which the world is at rest. The ticket tells whether it is.
    Ticket<bool> step_until_rest(uint64_t limit);
    /// Looks for anything that can still change.
    [[nodiscard]] Ticket<Activity> activity();

private:
    friend struct Access;
    Simulation(std::shared_ptr<WorldStore> store, std::shared_ptr<Automaton> automaton)
        : store_(std::move(store)), impl_(std::move(automaton)) {}
    std::shared_ptr<WorldStore> store_;
    std::shared_ptr<Automaton> impl_;
};

}  // namespace scree
