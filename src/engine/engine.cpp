#include <scree/engine.h>

#include "core/try.h"
#include "engine/engine_impl.h"
#include "physics/physics_world.h"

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

Result<std::unique_ptr<Engine::Parts>> Engine::Parts::create(Device& device, EngineDesc desc) {
    stream::Span span;
    desc.world.endless = desc.land.has_value();
    if (desc.land) {
        SCREE_ASSIGN(span, stream::Span::of(*desc.land, *device.context()));
        desc.world.bounds = span.window_around(desc.land->start);
    }
    SCREE_ASSIGN(World made, World::create(device, desc.world));
    SCREE_ASSIGN(Simulation ticks, Simulation::create(made, desc.simulation));
    auto parts = std::make_unique<Parts>(std::move(made), std::move(ticks), desc.history_bytes);
    if (desc.land) {
        SCREE_ASSIGN(parts->streamer, stream::Streamer::create(parts->world, parts->simulation.automaton(),
                                                               std::move(*desc.land), span));
        parts->emitters.set_backlog(parts->streamer->backlog());
        parts->land_keeper.emplace(parts->world, *parts->streamer, parts->emitters);
    }
    return parts;
}

Result<Engine> Engine::create(Device& device, const EngineDesc& desc) {
    SCREE_ASSIGN(auto parts, Parts::create(device, desc));
    if (parts->streamer) SCREE_TRY(parts->streamer->fill(0));
    return Engine(std::move(parts));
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

const Land* Engine::land() const { return parts_->streamer ? &parts_->streamer->land() : nullptr; }

std::vector<std::string> Engine::take_warnings() {
    std::vector<std::string> lines = std::exchange(parts_->warnings, {});
    if (parts_->streamer)
        std::ranges::move(parts_->streamer->changes().scratch().take_warnings(), std::back_inserter(lines));
    return lines;
}

}  // namespace scree
