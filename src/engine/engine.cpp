#include <scree/engine.h>

#include "core/access.h"
#include "core/try.h"
#include "engine/engine_impl.h"
#include "physics/character/character_desc.h"
#include "worldgen/plans.h"

namespace scree {

Engine::Impl::Impl(World new_world, Simulation new_simulation, const EngineDesc& desc,
                   const stream::StreamingConfig& config)
    : world(std::move(new_world)),
      simulation(std::move(new_simulation)),
      physics(Access::make<Physics>(std::make_unique<physics::PhysicsFront>(
          store.desc(), [this](std::function<void()> action) { timeline.then(std::move(action)); }))),
      streamer(desc.land ? std::make_unique<stream::Streamer>(store, impl_of(simulation), chunks, *desc.land,
                                                              config)
                         : nullptr),
      emitters(store, timeline),
      ticker(store, impl_of(simulation), *store_of(smooth), physics, emitters, timeline, streamer.get()),
      editor(store, impl_of(physics), ticker, timeline, [this](const Command& command) { note(command); }),
      history(desc.history_bytes) {
    ticker.set_collapse(desc.collapse);
    ticker.step_listener() = [this](uint64_t ticks) { note_ticks(ticks); };
    impl_of(physics).listener() = [this](const physics::Command& command) {
        if (recorder) note(command);
    };
}

Engine::Impl::~Impl() {
    static_cast<void>(stop_recording());
    if (last_save) static_cast<void>(last_save->wait());
    store.queue().cancel();
}

Result<std::unique_ptr<Engine::Impl>> Engine::Impl::create(Device& device, EngineDesc desc) {
    stream::StreamingConfig config;
    desc.world.endless = desc.land.has_value();
    if (desc.land) {
        SCREE_ASSIGN(config, stream::StreamingConfig::of(*desc.land, *context_of(device)));
        desc.world.bounds = config.window_around(desc.land->start);
    }
    SCREE_ASSIGN(World made, config.blame_window(World::create(device, desc.world)));
    SCREE_ASSIGN(Simulation ticks, config.blame_window(Simulation::create(made, desc.simulation)));
    auto impl = std::make_unique<Impl>(std::move(made), std::move(ticks), desc, config);
    if (impl->streamer) {
        SCREE_TRY(config.blame_window(impl->streamer->initialize()));
        impl->emitters.set_backlog(impl->streamer->backlog());
        Access::land(impl->world) = impl->streamer->distant_land();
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
    return queue_edit(store, plan_addition(store, addition), addition);
}

Result<EmitterId> Engine::add_emitter(const Emitter& emitter) {
    Emitter added = emitter;
    added.id = 0;
    return impl_->add_emitter(std::move(added));
}

Result<EmitterId> Engine::Impl::add_emitter(Emitter emitter) {
    SCREE_ASSIGN(emitter.id, emitters.add(emitter));
    note(command::AddEmitter{emitter});
    return emitter.id;
}

Result<> Engine::remove_emitter(EmitterId id) {
    SCREE_TRY(impl_->emitters.remove(id));
    impl_->note(command::RemoveEmitter{id});
    return {};
}

bool Engine::collapses() const { return impl_->ticker.collapses(); }
void Engine::set_collapse(bool collapses) {
    impl_->note(command::SetCollapse{collapses});
    impl_->ticker.set_collapse(collapses);
}

Result<> Engine::Impl::set_wind(Vec3 wind) {
    constexpr Vec3 kMost{kMaxWind, kMaxWind, kMaxWind};
    if (!is_finite(wind) || min(max(wind, -kMost), kMost) != wind)
        return fail("the wind must be from -{0} to {0} cells a second on each axis", kMaxWind);
    note(command::SetWind{wind});
    ticker.set_wind(wind);
    return {};
}

Result<> Engine::set_wind(Vec3 wind) { return impl_->set_wind(wind); }
Vec3 Engine::wind() const { return impl_->ticker.wind(); }

Ticket<std::optional<Path>> Engine::find_path(Vec3 from, Vec3 to, const CharacterDesc& desc) {
    SCREE_TRY(physics::check_character({.position = from, .order = {.goal = to}, .desc = desc},
                                       world().materials()));
    impl_of(physics()).flush();
    return outcome_of(impl_->timeline.add<Queued<std::optional<Path>>>(
        [&ticker = impl_->ticker, from, to, own = physics::within_limits(desc)](Turn& turn) {
            return ticker.navigator().find_path(turn, ticker.planned_bounds(), from, to, own);
        }));
}

Result<> Engine::set_events(const EventDesc& desc) {
    SCREE_TRY(EventLog::check(desc));
    impl_->timeline.then([&events = impl_->ticker.events(), desc] { events.set(desc); });
    return {};
}

std::vector<TickEvents> Engine::take_events() { return impl_->ticker.events().take(); }

Ticket<std::vector<Box>> Engine::changed_regions(uint64_t tick) {
    using Changed = Queued<std::vector<Box>>;
    return outcome_of(impl_->timeline.add<Changed>(
        [&changes = impl_->ticker.changes(), tick](Turn& turn) -> Ticket<Changed> {
            return Result(Changed{changes.changed_since(turn, tick)});
        }));
}

const Land* Engine::land() const { return impl_->streamer ? &impl_->streamer->land() : nullptr; }

std::vector<std::string> Engine::take_warnings() { return impl_->store.warnings()->take(); }

}  // namespace scree
