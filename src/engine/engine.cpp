#include <scree/engine.h>

#include "core/access.h"
#include "core/try.h"
#include "engine/engine_impl.h"
#include "physics/physics_world.h"

namespace scree {

Engine::Impl::Impl(World new_world, Simulation new_simulation, uint64_t history_bytes)
    : world(std::move(new_world)),
      simulation(std::move(new_simulation)),
      smooth(world),
      physics(world),
      emitters(*store_of(world), Access::impl(simulation)->schedule()),
      keeper(world, *store_of(smooth), emitters, history_bytes) {
    impl_of(physics).colliders().set_smooth(&smooth);
}

Result<std::unique_ptr<Engine::Impl>> Engine::Impl::create(Device& device, EngineDesc desc) {
    stream::StreamingConfig span;
    desc.world.endless = desc.land.has_value();
    if (desc.land) {
        SCREE_ASSIGN(span, stream::StreamingConfig::of(*desc.land, *context_of(device)));
        desc.world.bounds = span.window_around(desc.land->start);
    }
    SCREE_ASSIGN(World made, World::create(device, desc.world));
    SCREE_ASSIGN(Simulation ticks, Simulation::create(made, desc.simulation));
    auto impl = std::make_unique<Impl>(std::move(made), std::move(ticks), desc.history_bytes);
    if (desc.land) {
        SCREE_ASSIGN(impl->streamer, stream::Streamer::create(impl->world, Access::impl(impl->simulation),
                                                              std::move(*desc.land), span));
        impl->emitters.set_backlog(impl->streamer->backlog());
        impl->land_keeper.emplace(impl->world, *impl->streamer, impl->emitters);
    }
    return impl;
}

Result<Engine> Engine::create(Device& device, const EngineDesc& desc) {
    SCREE_ASSIGN(auto impl, Impl::create(device, desc));
    if (impl->streamer) SCREE_TRY(impl->streamer->fill(0));
    return Engine(std::move(impl));
}

Engine::Engine(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

World& Engine::world() { return impl_->world; }
Simulation& Engine::simulation() { return impl_->simulation; }
Notes& Engine::notes() { return impl_->notes; }
SmoothTerrain& Engine::smooth() { return impl_->smooth; }
Physics& Engine::physics() { return impl_->physics; }
const std::vector<Emitter>& Engine::emitters() const { return impl_->emitters.list(); }

Ticket<EditReport> Engine::add(const Addition& addition) {
    WorldStore& store = *store_of(world());
    return queue_edit(store, plan_addition(store, addition));
}

Result<EmitterId> Engine::add_emitter(const Emitter& emitter) { return impl_->emitters.add(emitter); }
Result<> Engine::remove_emitter(EmitterId id) { return impl_->emitters.remove(id); }

const Land* Engine::land() const { return impl_->streamer ? &impl_->streamer->land() : nullptr; }

std::vector<std::string> Engine::take_warnings() {
    std::vector<std::string> lines = std::exchange(impl_->warnings, {});
    if (impl_->streamer)
        std::ranges::move(impl_->streamer->changes().scratch().take_warnings(), std::back_inserter(lines));
    return lines;
}

}  // namespace scree
