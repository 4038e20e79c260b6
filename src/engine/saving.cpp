#include <scree/engine.h>
#include <scree/terrain.h>

#include "engine/parts.h"
#include "io/about.h"
#include "io/save.h"

namespace scree {
namespace {

constexpr io::Versions kVersions{kRulesVersion, kGeneratorVersion};

}  // namespace

Result<Engine> Engine::open(Device& device, const std::filesystem::path& path, const OpenDesc& desc) {
    SCREE_ASSIGN(io::SavedWorld saved, io::read_save(path, kVersions, desc.region, desc.progress));
    return io::about(path, [&]() -> Result<Engine> {
        const WorldDesc world{saved.model.cells.box(), desc.seed.value_or(saved.seed), saved.materials};
        SCREE_ASSIGN(Engine engine, create(device, {world, desc.simulation, desc.history_bytes}));
        SCREE_TRY(engine.world().restore(saved.model, saved.tick).wait());
        SCREE_ASSIGN(Emitters::Prepared emitters, engine.parts_->emitters.prepare(saved.emitters));
        engine.parts_->emitters.adopt(std::move(emitters));
        engine.notes() = {saved.camera, saved.sky, std::move(saved.data), std::move(saved.camera_path)};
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
                         .camera_path = notes().camera_path};
    return parts_->keeper.save([path, progress, saved = std::move(saved)](History::State present) mutable {
        io::SavedWorld whole = std::move(saved);
        whole.model = std::move(present.model);
        whole.tick = present.tick;
        whole.emitters = std::move(present.emitters);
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
