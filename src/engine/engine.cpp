#include <scree/engine.h>

#include "core/try.h"
#include "engine/parts.h"
#include "physics/mechanics.h"

namespace scree {

Engine::Parts::Parts(World new_world, Simulation new_simulation, uint64_t history_bytes)
    : world(std::move(new_world)),
      simulation(std::move(new_simulation)),
      smooth(world),
      physics(world),
      emitters(*world.store(), simulation.automaton()->schedule()),
      keeper(world, *smooth.store(), emitters, history_bytes) {
    physics.mechanics().colliders().set_smooth(&smooth);
}

Result<Engine> Engine::create(Device& device, const EngineDesc& desc) {
    SCREE_ASSIGN(World world, World::create(device, desc.world));
    SCREE_ASSIGN(Simulation simulation, Simulation::create(world, desc.simulation));
    return Engine(std::make_unique<Parts>(std::move(world), std::move(simulation), desc.history_bytes));
}

Engine::Engine(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

World& Engine::world() { return parts_->world; }
Simulation& Engine::simulation() { return parts_->simulation; }
Notes& Engine::notes() { return parts_->notes; }
SmoothTerrain& Engine::smooth() { return parts_->smooth; }
Physics& Engine::physics() { return parts_->physics; }
const std::vector<Emitter>& Engine::emitters() const { return parts_->emitters.list(); }

Ticket<EditReport> Engine::add(const Addition& addition) {
    WorldStore& store = *world().store();
    return queue_edit(store, plan_addition(store, addition));
}

Result<EmitterId> Engine::add_emitter(const Emitter& emitter) { return parts_->emitters.add(emitter); }
Result<> Engine::remove_emitter(EmitterId id) { return parts_->emitters.remove(id); }

}  // namespace scree
