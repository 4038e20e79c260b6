#include <scree/engine.h>
#include <scree/terrain.h>

#include "engine/parts.h"
#include "io/about.h"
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

}  // namespace

Result<Engine> Engine::open(Device& device, const std::filesystem::path& path, const OpenDesc& desc) {
    SCREE_ASSIGN(io::SavedWorld saved, io::read_save(path, kVersions, desc.region, desc.progress));
    return io::about(path, [&]() -> Result<Engine> {
        const WorldDesc world{saved.model.cells.box(), desc.seed.value_or(saved.seed), saved.materials};
        SCREE_ASSIGN(Engine engine, create(device, {world, desc.simulation, desc.history_bytes}));
        SCREE_TRY(engine.world().restore(saved.model, saved.tick).wait());
        SCREE_ASSIGN(Emitters::Prepared emitters, engine.parts_->emitters.prepare(saved.emitters));
        engine.parts_->emitters.adopt(std::move(emitters));
        SCREE_TRY(restore_smooth(engine.smooth(), saved));
        SCREE_TRY(restore_movers(engine.physics(), saved, desc.region));
        engine.notes() = {saved.camera, saved.sky, std::move(saved.data), std::move(saved.camera_path),
                          saved.lamps};
        return engine;
    });
}

Ticket<> Engine::save(const std::filesystem::path& path, const Progress& progress) {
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
                         .smooth_materials = smooth().materials()};
    return parts_->keeper.save([path, progress, saved = std::move(saved)](History::State present) mutable {
        io::SavedWorld whole = std::move(saved);
        whole.model = std::move(present.model);
        whole.tick = present.tick;
        whole.emitters = std::move(present.emitters);
        whole.smooth = std::move(present.smooth);
        return io::write_save(path, whole, progress);
    });
}

Ticket<> Engine::checkpoint() { return parts_->keeper.checkpoint(); }
bool Engine::can_undo() const { return parts_->keeper.can_move(History::Way::kBack); }
bool Engine::can_redo() const { return parts_->keeper.can_move(History::Way::kForward); }
Ticket<> Engine::undo() { return parts_->keeper.move(History::Way::kBack); }
Ticket<> Engine::redo() { return parts_->keeper.move(History::Way::kForward); }

void Engine::poll() {
    world().poll();
    parts_->keeper.advance(false);
}

}  // namespace scree
