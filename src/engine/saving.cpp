#include <scree/engine.h>
#include <scree/terrain.h>

#include "core/for_each.h"
#include "engine/parts.h"
#include "io/about.h"
#include "io/claim.h"
#include "io/save.h"

namespace scree {
namespace {

constexpr io::Versions kVersions{kRulesVersion, kGeneratorVersion};

Result<> restore_smooth(SmoothTerrain& smooth, const io::SavedWorld& saved) {
    for (const SmoothMaterial& material : saved.smooth_materials) SCREE_TRY(smooth.define(material));
    return smooth.store()->restore(saved.smooth, box_of_differences(saved.smooth, {}));
}

Result<> restore_movers(Physics& physics, const io::SavedWorld& saved, const std::optional<Box>& region) {
    const auto is_kept = [&](Vec3 point) {
        return !region || min(max(point, to_vec3(region->min)), to_vec3(region->max)) == point;
    };
    if (saved.player && is_kept(saved.player->position)) physics.player() = saved.player;
    for (const Body& body : saved.bodies) {
        if (is_kept(body.position)) SCREE_TRY(physics.add_body(body));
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
        SCREE_TRY(queue_edit(*world.store(),
                             plan_overwrite(*world.store(), {std::move(cells), saved.model.palette}))
                      .wait());
    }
    return {};
}

Result<> restore_land(World& world, stream::Streamer& streamer, const io::SavedWorld& saved) {
    // Regions index the palette, so it keeps its order.
    for (const Look& look : saved.model.palette) SCREE_TRY(world.store()->palette().color_for(look));
    if (world.palette().size() != saved.model.palette.size())
        return fail("the save is damaged: its palette repeats a color");
    for (const io::PackedChunk& chunk : saved.land->regions)
        SCREE_TRY(streamer.changes().adopt(chunk, world.store()->desc(), world.palette()));
    return streamer.fill(saved.tick);
}

Result<> write_endless(const std::filesystem::path& path, io::SavedWorld saved,
                       const LandKeeper::State& present, const std::vector<Look>& palette,
                       const Progress& progress) {
    SCREE_ASSIGN(saved.model.cells, CellGrid::create(present.moment.window));
    saved.model.palette = palette;
    saved.tick = present.moment.tick;
    saved.emitters = present.emitters;
    for (const auto& [place, region] : present.moment.regions) {
        if (Result<io::PackedChunk> chunk = region->packed())
            saved.land->regions.push_back(std::move(*chunk));
    }
    return io::write_save(path, saved, progress);
}

}  // namespace

Result<Engine> Engine::open(Device& device, const std::filesystem::path& path, const OpenDesc& desc) {
    SCREE_ASSIGN(io::SavedWorld saved, io::read_save(path, kVersions, desc.region, desc.progress));
    return io::about(path, [&]() -> Result<Engine> {
        EngineDesc made{{saved.model.cells.box(), desc.seed.value_or(saved.seed), saved.materials},
                        desc.simulation,
                        desc.history_bytes};
        if (saved.land && saved.land->has_generator && !desc.generator.make) {
            return fail("its land is made by a game's own generator, so only that game can open it");
        }
        if (saved.land && made.world.seed != saved.seed) return fail("an endless world keeps its seed");
        if (saved.land && !desc.region) {
            made.land = {saved.land->additions, desc.generator, made.world.bounds.center(),
                         desc.window ? desc.window : saved.land->window,
                         desc.view_distance.value_or(saved.land->view_distance)};
        }
        SCREE_ASSIGN(auto parts, Parts::create(device, made));
        Engine engine(std::move(parts));
        if (made.land) {
            SCREE_TRY(restore_land(engine.world(), *engine.parts_->streamer, saved));
        } else {
            SCREE_TRY(saved.land ? restore_part(engine, saved, desc.generator)
                                 : engine.world().restore(saved.model, saved.tick).wait());
        }
        SCREE_ASSIGN(Emitters::Prepared emitters, engine.parts_->emitters.prepare(saved.emitters));
        engine.parts_->emitters.adopt(std::move(emitters));
        SCREE_TRY(restore_smooth(engine.smooth(), saved));
        SCREE_TRY(restore_movers(engine.physics(), saved, desc.region));
        engine.notes() = {saved.camera, saved.sky,   std::move(saved.data), std::move(saved.camera_path),
                          saved.lamps,  saved.blades};
        for (const std::string& warning : saved.warnings)
            engine.parts_->warnings.push_back(path.string() + ": " + warning);
        return engine;
    });
}

Result<> Engine::claim(const std::filesystem::path& path) {
    SCREE_ASSIGN(parts_->claim, io::claim_path(path));
    return {};
}

Ticket<> Engine::save(const std::filesystem::path& path, const Progress& progress) {
    SCREE_TRY(claim(path));
    io::SavedWorld saved{.versions = kVersions,
                         .seed = world().seed(),
                         .materials = world().materials(),
                         .camera = notes().camera,
                         .sky = notes().sky,
                         .data = notes().data,
                         .camera_path = notes().camera_path,
                         .lamps = notes().lamps,
                         .player = physics().player(),
                         .bodies = physics().bodies(),
                         .animals = physics().animals(),
                         .wildlife = physics().wildlife(),
                         .smooth_materials = smooth().materials(),
                         .blades = notes().blades};
    if (const Land* own = land()) {
        saved.land = {own->additions, static_cast<bool>(own->generator.make), own->window,
                      own->view_distance};
        return parts_->land_keeper->save(
            [path, progress, saved = std::move(saved)](const auto& present, const auto& palette) {
                return write_endless(path, saved, present, palette, progress);
            });
    }
    return parts_->keeper.save([path, progress, saved = std::move(saved)](History::State present) mutable {
        io::SavedWorld whole = std::move(saved);
        whole.model = std::move(present.model);
        whole.tick = present.tick;
        whole.emitters = std::move(present.emitters);
        whole.smooth = std::move(present.smooth);
        return io::write_save(path, whole, progress);
    });
}

Ticket<> Engine::checkpoint() {
    return parts_->keep([](auto& keeper) { return keeper.checkpoint(); });
}
bool Engine::can_undo() const {
    return parts_->keep([](auto& keeper) { return keeper.can_move(History::Way::kBack); });
}
bool Engine::can_redo() const {
    return parts_->keep([](auto& keeper) { return keeper.can_move(History::Way::kForward); });
}
Ticket<> Engine::undo() {
    return parts_->keep([](auto& keeper) { return keeper.move(History::Way::kBack); });
}
Ticket<> Engine::redo() {
    return parts_->keep([](auto& keeper) { return keeper.move(History::Way::kForward); });
}

}  // namespace scree
