#include "scene/land.h"

#include <scree/files.h>

#include "core/for_each.h"
#include "core/try.h"
#include "formats/save/save.h"
#include "scene/layout.h"
#include "scene/plan/source.h"
#include "scene/spawn_point.h"

namespace scree {
namespace scene {
namespace {

Result<Camera> first_camera(Device& device, Plan& plan, const std::vector<Addition>& additions,
                            double aspect) {
    for (const Addition& addition : additions) {
        if (const auto* noise = std::get_if<NoiseTerrain>(&addition)) {
            return Camera{.position = {80, noise->height + noise->amplitude + 30, 110},
                          .look_at = {0, noise->height, 0}};
        }
        const auto* valley = std::get_if<Valley>(&addition);
        if (valley == nullptr) continue;
        SCREE_ASSIGN(const SpawnPoint spawn_point, find_spawn_point(device, *valley, plan.seed.value_or(0)));
        if (plan.player && !std::exchange(plan.has_spawn, true)) {
            plan.player->position = spawn_point.ground;
            plan.player->yaw += spawn_point.yaw;
        }
        return spawn_point.camera;
    }
    constexpr Box kNear{{-64, -64, -64}, {64, 64, 64}};
    const Box nearby = intersect(fit_around(additions), kNear);
    return Camera{}.framing(nearby.empty() ? kNear : nearby, aspect);
}

}  // namespace

Result<Engine> build_endless(Device& device, Plan& plan, const std::vector<Addition>& additions,
                             const SceneDesc& desc) {
    if (plan.margin || plan.floor) return plan.place.error("'margin' and 'floor' need a 'size'");
    SCREE_ASSIGN(const Camera camera, first_camera(device, plan, additions, desc.aspect));
    Land land{.start = plan.camera ? plan.camera->position.value_or(camera.position) : camera.position,
              .window = plan.window};
    if (plan.has_spawn && (plan.player->view != PlayerView::kScene || !plan.camera))
        land.start = plan.player->position;
    land.view_distance = plan.view_distance.value_or(land.view_distance);
    for (size_t i = 0; i < additions.size(); ++i) {
        const Entry& entry = plan.entries[i];
        if (entry.smooth) return entry.place.error("smooth terrain needs a world with a 'size'");
        if (entry.schedule.immediate()) land.additions.push_back(additions[i]);
    }
    const EngineDesc made{.world = {.seed = plan.seed.value_or(0), .materials = plan.materials},
                          .land = std::move(land)};
    SCREE_ASSIGN(Engine engine, plan.place.blame(Engine::create(device, made)));
    for (size_t i = 0; i < additions.size(); ++i) {
        const Schedule& when = plan.entries[i].schedule;
        if (!when.immediate())
            SCREE_TRY(plan.entries[i].place.blame(
                engine.add_emitter({additions[i], when.every, when.start, when.stop})));
    }
    engine.notes().camera = camera;
    return engine;
}

Result<std::vector<uint32_t>> read_blades(const std::filesystem::path& path) {
    SCREE_ASSIGN(const Model model, read_vox(path));
    const Int3 size = model.cells.box().size();
    // Its voxels need not reach the tile's sides, but should spread over it.
    if (std::max({size.x, size.y, size.z}) > kBladeTileEdge ||
        std::min(size.x, size.z) <= kBladeTileEdge / 2) {
        return fail(
            "{0}: a grass model is a tile of {1} x {1} voxels, at most {1} high; these span {2} x {3}, {4} "
            "high",
            path.string(), kBladeTileEdge, size.x, size.z, size.y);
    }
    std::vector<uint32_t> columns(size_t{kBladeTileEdge} * kBladeTileEdge);
    for_each_in(model.cells.box(), [&](Int3 at) {
        if (model.cells.at(at) != Cell{}) columns[at.x + at.z * kBladeTileEdge] |= 1U << at.y;
    });
    return columns;
}

}  // namespace scene

Result<SeededValley> load_valley(const SceneDesc& desc) {
    SCREE_ASSIGN(const scene::Source source, scene::Source::find(desc.input, {}));
    SCREE_ASSIGN(const scene::Plan plan, source.plan(desc));
    if (source.kind == scene::Source::Kind::kSave) {
        SCREE_ASSIGN(const io::SavedWorld saved,
                     io::read_save_without_cells(source.path, {kRulesVersion, kGeneratorVersion}));
        for (const Addition& addition : saved.land ? saved.land->additions : std::vector<Addition>()) {
            if (const auto* valley = std::get_if<Valley>(&addition)) return SeededValley{*valley, saved.seed};
        }
    }
    for (const scene::Entry& entry : plan.entries) {
        if (const auto* valley = std::get_if<Valley>(&entry.what))
            return SeededValley{*valley, plan.seed.value_or(0)};
    }
    return plan.place.error(R"(it has no map, because its land is not made by generator = "valley")");
}

}  // namespace scree
