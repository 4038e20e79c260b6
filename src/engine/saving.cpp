#include <scree/engine.h>
#include <scree/files.h>
#include <scree/terrain.h>

#include "core/access.h"
#include "core/for_each.h"
#include "engine/engine_impl.h"
#include "formats/save/save.h"
#include "physics/physics_world.h"
#include "platform/about.h"

namespace scree {
namespace {

constexpr io::Versions kVersions{kRulesVersion, kGeneratorVersion};

Result<> restore_smooth(SmoothTerrain& smooth, const io::SavedWorld& saved) {
    for (const SmoothMaterial& material : saved.smooth_materials) SCREE_TRY(smooth.define(material));
    return store_of(smooth)->restore(saved.smooth, box_of_differences(saved.smooth, {}));
}

Result<> restore_movers(Physics& physics, const io::SavedWorld& saved, const std::optional<Box>& region) {
    const auto is_kept = [&](Vec3 point) {
        return !region || min(max(point, to_vec3(region->min)), to_vec3(region->max)) == point;
    };
    if (saved.player && is_kept(saved.player->position)) physics.player() = saved.player;
    for (const Body& body : saved.bodies) {
        if (!region || !intersect(*region, physics::cells_around(body)).empty())
            SCREE_TRY(impl_of(physics).restore_body(body));
    }
    physics.animals() = saved.animals;
    std::erase_if(physics.animals(), [&](const Animal& animal) { return !is_kept(animal.position); });
    physics.wildlife() = saved.wildlife;
    return {};
}

/// Fills a bounded world with its part of an endless one.
Result<> restore_part(Engine& engine, const io::SavedWorld& saved, const Generator& generator) {
    World& world = engine.world();
    Model first;
    if (generator.make) {
        const Box regions = io::chunks_of(world.bounds());
        SCREE_ASSIGN(first, generator.make({regions.min * kRegionEdge, regions.max * kRegionEdge}));
    }
    SCREE_TRY(world.restore(first, saved.tick).wait());
    for (const Addition& addition : saved.land->additions) SCREE_TRY(engine.add(addition).wait());
    for (const io::PackedChunk& chunk : saved.land->regions) {
        SCREE_ASSIGN(CellGrid cells, stream::unpack_region(chunk));
        for_each_in(cells.box(), [&](Int3 at) {
            if (cells.at(at).bits >= kWaiting) cells.set(at, Cell{cells.at(at).bits - kWaiting});
        });
        SCREE_TRY(queue_edit(*store_of(world),
                             plan_overwrite(*store_of(world), {std::move(cells), saved.model.palette}))
                      .wait());
    }
    for (const io::LateFiring& firing : saved.land->backlog) {
        SCREE_ASSIGN(EditPlan made, plan_addition(*store_of(world), firing.emitter.what));
        const stream::BacklogEntry entry{firing, std::make_shared<const EditPlan>(std::move(made))};
        if (auto stages = entry.stages_in(world.bounds()); !stages.empty())
            SCREE_TRY(stream::queue_stages(*store_of(world), std::move(stages)).wait());
    }
    return {};
}

Result<> restore_land(World& world, stream::Streamer& streamer, const io::SavedWorld& saved) {
    // Regions index the palette, so it keeps its order.
    for (const Look& look : saved.model.palette) SCREE_TRY(store_of(world)->palette().color_for(look));
    if (world.palette().size() != saved.model.palette.size())
        return fail("the save is damaged: its palette repeats a color");
    for (const io::PackedChunk& chunk : saved.land->regions)
        SCREE_TRY(streamer.changes().adopt(chunk, store_of(world)->desc(), world.palette()));
    for (const io::LateFiring& firing : saved.land->backlog) {
        SCREE_ASSIGN(EditPlan plan, plan_addition(*store_of(world), firing.emitter.what));
        streamer.backlog()->push_back({firing, std::make_shared<const EditPlan>(std::move(plan))});
    }
    return streamer.fill(saved.tick);
}

Result<io::SavedWorld> with_land(io::SavedWorld saved, const LandKeeper::State& present,
                                 const std::vector<Look>& palette) {
    SCREE_ASSIGN(saved.model.cells, CellGrid::create(present.moment.window));
    saved.model.palette = palette;
    saved.tick = present.moment.tick;
    saved.emitters = present.emitters;
    for (const auto& [place, region] : present.moment.regions) {
        if (Result<io::PackedChunk> chunk = region->packed())
            saved.land->regions.push_back(std::move(*chunk));
    }
    for (const stream::BacklogEntry& entry : present.moment.backlog)
        saved.land->backlog.push_back(entry.firing);
    return saved;
}

}  // namespace

Result<Engine> Engine::Impl::open(Device& device, const io::SavedWorld& saved, const OpenDesc& desc) {
    EngineDesc made{{saved.model.cells.box(), desc.seed.value_or(saved.seed), saved.materials},
                    desc.simulation,
                    desc.history_bytes};
    if (saved.land && saved.land->has_generator && !desc.generator.make) {
        return fail("its land is made by a game's own generator, so only that game can open it");
    }
    if (saved.land && made.world.seed != saved.seed) return fail("an endless world keeps its seed");
    if (saved.land && !desc.region) {
        made.land = {saved.land->additions, desc.generator, made.world.bounds.center(), desc.window,
                     desc.view_distance.value_or(saved.land->view_distance)};
    }
    SCREE_ASSIGN(auto created, create(device, made));
    Impl& impl = *created;
    Engine engine(std::move(created));
    if (made.land) {
        SCREE_TRY(restore_land(engine.world(), *impl.streamer, saved));
        for (const io::LateFiring& firing : saved.land->backlog) impl.emitters.reserve_id(firing.emitter.id);
    } else {
        SCREE_TRY(saved.land ? restore_part(engine, saved, desc.generator)
                             : engine.world().restore(saved.model, saved.tick).wait());
    }
    SCREE_ASSIGN(Emitters::Prepared prepared, impl.emitters.prepare(saved.emitters));
    impl.emitters.adopt(std::move(prepared));
    SCREE_TRY(restore_smooth(engine.smooth(), saved));
    SCREE_TRY(restore_movers(engine.physics(), saved, desc.region));
    impl.notes = {saved.camera,  saved.sky,      {}, saved.camera_path, saved.lamps, saved.blades,
                  saved.cell_mm, saved.model_box};
    if (saved.land) impl.damage = saved.land->damage;
    return engine;
}

Result<Engine> Engine::open(Device& device, const std::filesystem::path& path, const OpenDesc& desc) {
    SCREE_ASSIGN(io::SavedWorld saved, io::read_save(path, kVersions, desc.region, desc.progress));
    return io::about(path, [&]() -> Result<Engine> {
        OpenDesc own = desc;
        if (saved.land && !desc.window) own.window = saved.land->window;
        Result<Engine> engine = Impl::open(device, saved, own);
        if (!engine && own.window != desc.window && !desc.region) {
            // The window that it was saved with may not fit this device.
            const std::string cause = engine.error().message;
            SCREE_TRY(context_of(device)->wait_idle());
            engine = Impl::open(device, saved, desc);
            saved.warnings.push_back(
                "it goes on in a smaller window than it was saved with, so liquids may take another "
                "course: " +
                cause);
        }
        SCREE_TRY(engine);
        engine->notes().data = std::move(saved.data);
        engine->impl_->opened_from = path;
        for (const std::string& warning : saved.warnings)
            engine->impl_->warnings.push_back(path.string() + ": " + warning);
        return engine;
    });
}

Result<> Engine::claim(const std::filesystem::path& path) {
    SCREE_ASSIGN(impl_->claim, claim_path(path));
    return {};
}

Ticket<> Engine::Impl::save(std::function<Result<>(const io::SavedWorld&)> write) {
    io::SavedWorld saved{.versions = kVersions,
                         .seed = world.seed(),
                         .materials = world.materials(),
                         .camera = notes.camera,
                         .sky = notes.sky,
                         .data = notes.data,
                         .camera_path = notes.camera_path,
                         .lamps = notes.lamps,
                         .player = physics.player(),
                         .bodies = physics.bodies(),
                         .animals = physics.animals(),
                         .wildlife = physics.wildlife(),
                         .smooth_materials = smooth.materials(),
                         .blades = notes.blades,
                         .cell_mm = notes.cell_mm,
                         .model_box = notes.model_box};
    if (land_keeper) {
        const Land& own = streamer->land();
        saved.land = {own.additions, static_cast<bool>(own.generator.make), world.bounds().size(),
                      own.view_distance};
        saved.land->damage = damage;
        return land_keeper->save([write = std::move(write), saved = std::move(saved)](
                                     const auto& present, const auto& palette) -> Result<> {
            SCREE_ASSIGN(const io::SavedWorld whole, with_land(saved, present, palette));
            return write(whole);
        });
    }
    return keeper.save([write = std::move(write), saved = std::move(saved)](History::State present) mutable {
        io::SavedWorld whole = std::move(saved);
        whole.model = std::move(present.model);
        whole.tick = present.tick;
        whole.emitters = std::move(present.emitters);
        whole.smooth = std::move(present.smooth);
        return write(whole);
    });
}

Result<> Engine::Impl::check_replaces(const std::filesystem::path& path) const {
    // A save of a box has no regions at all.
    const bool loses = damage.rows_hidden || (!land_keeper && !damage.regions.empty());
    if (std::error_code error; !loses || !std::filesystem::equivalent(path, opened_from, error)) return {};
    return fail("{}: it holds the only copy of some damaged regions; save under another name", path.string());
}

Result<> Engine::check_savable(const std::filesystem::path& path) {
    // Below these, neither the cells nor the JSON can reach their limits.
    constexpr uint64_t kFewBricks = kMaxSaveBytes / 2 / sizeof(Brick);
    constexpr size_t kFewEntries = 2000;
    SCREE_TRY(impl_->check_replaces(path));
    const size_t entries =
        emitters().size() + physics().bodies().size() + (land() != nullptr ? land()->additions.size() : 0);
    if (world().stored_bricks() < kFewBricks && entries < kFewEntries) return {};
    return impl_->save([path](const io::SavedWorld& saved) { return io::rehearse_save(path, saved); }).wait();
}

Ticket<> Engine::save(const std::filesystem::path& path, const Progress& progress) {
    SCREE_TRY(impl_->check_replaces(path));
    SCREE_TRY(claim(path));
    return impl_->save(
        [path, progress](const io::SavedWorld& saved) { return io::write_save(path, saved, progress); });
}

Ticket<> Engine::checkpoint() {
    return impl_->keep([](auto& keeper) { return keeper.checkpoint(); });
}
bool Engine::can_undo() const {
    return impl_->keep([](auto& keeper) { return keeper.can_move(History::Way::kBack); });
}
bool Engine::can_redo() const {
    return impl_->keep([](auto& keeper) { return keeper.can_move(History::Way::kForward); });
}
Ticket<> Engine::undo() {
    return impl_->keep([](auto& keeper) { return keeper.move(History::Way::kBack); });
}
Ticket<> Engine::redo() {
    return impl_->keep([](auto& keeper) { return keeper.move(History::Way::kForward); });
}

}  // namespace scree
