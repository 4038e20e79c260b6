#include "scene/loader.h"

#include <scree/files.h>
#include <scree/scan_input.h>

#include <numeric>
#include <set>
#include <utility>

#include "core/try.h"
#include "scene/build.h"
#include "scene/built_in.h"
#include "scene/camera.h"
#include "scene/file_formats.h"
#include "scene/functions.h"
#include "scene/land.h"
#include "scene/layout.h"
#include "scene/life.h"
#include "scene/models.h"
#include "scene/scan/phantom.h"

namespace scree::scene {
namespace {

namespace fs = std::filesystem;

bool is_built_in(const Source& source) {
    return find_built_in(source.path.string()) != nullptr || source.path == kPhantom;
}

/// One cause, such as a smaller size, can touch hundreds of entries.
void shorten(std::vector<std::string>& warnings, const Place& scene) {
    constexpr size_t kShown = 4;
    if (warnings.size() <= kShown + 1) return;
    const size_t more = warnings.size() - kShown;
    warnings.resize(kShown);
    warnings.push_back(scene.say(fmt::format("{} more warnings are not shown", more)));
}

bool is_endless(const Plan& plan, const SceneDesc& desc) { return !plan.size && !plan.fit && !desc.region; }

/// The first entry of a plain file's scene is that file.
bool is_input(const Entry& entry, const Source& scene, const Plan& plan) {
    return scene.kind == Source::Kind::kFile && &entry == plan.entries.data();
}

/// A function is live if its entry says so, or if it is INPUT and has been given no size. A region bakes all.
bool is_live(const Entry& entry, const Source& scene, const Plan& plan, const SceneDesc& desc) {
    const auto* file = std::get_if<FileEntry>(&entry.what);
    return file != nullptr && !desc.region &&
           file->keys.live.value_or(is_input(entry, scene, plan) && is_endless(plan, desc) &&
                                    is_function(scene.path, file->keys));
}

/// Whether a scene with no size has live functions for its land, and so needs room only for its other
/// entries.
bool lives_on_functions(const Source& scene, const Plan& plan) {
    const auto is_terrain = [](const Entry& entry) {
        return std::holds_alternative<NoiseEntry>(entry.what) ||
               std::holds_alternative<BenchmarkTerrain>(entry.what) ||
               std::holds_alternative<Valley>(entry.what);
    };
    return std::ranges::none_of(plan.entries, is_terrain) &&
           std::ranges::any_of(plan.entries,
                               [&](const Entry& entry) { return is_live(entry, scene, plan, {}); });
}

}  // namespace

fs::path Loader::identity_of(const Source& source) {
    std::error_code error;
    fs::path path = fs::canonical(source.path, error);
    return error || is_built_in(source) ? source.path : path;
}

Result<Scene> Loader::load(const SceneDesc& desc) {
    SCREE_ASSIGN(const Source source, Source::find(desc.input, {}));
    SCREE_ASSIGN(Plan plan, source.plan(desc));
    // A region is a size that the user gave, and names cells of the full world.
    if (device_.info().software && !desc.region) shrink_for_software(plan);
    note_file(source);
    if (std::error_code error; find_built_in(desc.input) != nullptr && fs::exists(desc.input, error))
        warnings_.push_back(
            fmt::format("{0}: this is the built-in scene; write ./{0} for your own", desc.input));
    time_ = desc.time;
    const bool endless =
        source.kind != Source::Kind::kSave && is_endless(plan, desc) && lives_on_functions(source, plan);
    // A box cut from endless land is wanted for its cells.
    if (desc.region && !plan.size && !plan.fit && !plan.has_spawn) {
        plan.player.reset();
        plan.wildlife.reset();
    }
    if (source.kind != Source::Kind::kFile) open_scenes_.push_back(identity_of(source));

    SceneDesc wanted = desc;
    wanted.room_to_play = desc.room_to_play && source.kind == Source::Kind::kFile && plan.fit;
    if (desc.region && is_scan_input(desc)) samples_ = std::exchange(wanted.region, std::nullopt);
    SCREE_ASSIGN(Engine engine, make_engine(source, plan, wanted));
    // It was off while the world was built. A bare model that is opened for play is rarely meant to bear its
    // own weight.
    engine.set_collapse(plan.collapse.value_or(source.kind == Source::Kind::kSave ? engine.collapses()
                                                                                  : !wanted.room_to_play));
    if (plan.wind) SCREE_TRY(plan.wind_place.blame(engine.set_wind(*plan.wind)));
    apply_sky(engine.notes().sky, plan.sky);
    SCREE_TRY(bring_to_life(engine, plan, wanted.region.has_value()));
    if (endless) {
        SCREE_ASSIGN(
            engine.notes().camera,
            function_camera(live_.front(), plan.camera.value_or(CameraKeys{plan.place}), desc.aspect));
    } else if (plan.camera) {
        SCREE_TRY(apply_camera(engine, *plan.camera, desc.aspect));
    }
    if (!plan.camera_path.empty()) {
        SCREE_ASSIGN(engine.notes().camera_path, path_from(*engine.notes().camera, plan.camera_path));
    }
    std::ranges::move(engine.take_warnings(), std::back_inserter(warnings_));
    shorten(warnings_, plan.place);
    return Scene{std::move(engine), std::move(files_), std::move(warnings_), std::move(live_), endless};
}

void Loader::note_file(const Source& source) {
    if (!is_built_in(source) && std::ranges::find(files_, source.path) == files_.end()) {
        files_.push_back(source.path);
    }
}

void Loader::shrink_for_software(Plan& plan) {
    if (const Int3 full = plan.window.value_or(kDefaultWindow);
        !plan.size && !plan.fit && plan.software_window.value_or(full) != full) {
        const Int3 small = *(plan.window = plan.software_window);
        warnings_.push_back(plan.place.say(fmt::format(
            "on a software device its window is {} x {} x {}; --set window=[{},{},{}] gives the full one",
            small.x, small.y, small.z, full.x, full.y, full.z)));
    }
    if (!plan.software_size) return;
    const Int3 small = *plan.software_size;
    const Int3 full = plan.size.value_or(small);
    if (full == small) return;
    warnings_.push_back(plan.place.say(fmt::format(
        "on a software device its size is {} x {} x {}; --set size=[{},{},{}] gives the full world", small.x,
        small.y, small.z, full.x, full.y, full.z)));
    plan.size = small;
}

Result<Engine> Loader::make_engine(const Source& source, Plan& plan, const SceneDesc& desc) {
    SCREE_TRY(read_extras(source, plan));
    if (source.kind == Source::Kind::kSave) return resume_world(device_, source.path, plan, desc, warnings_);
    const bool streams = is_endless(plan, desc) && !lives_on_functions(source, plan);
    if (streams && open_scenes_.size() > 1)
        return plan.place.error("a scene that is added to another needs a 'size'");
    SCREE_ASSIGN(std::vector<Addition> additions, resolve(source, plan, desc, streams));
    if (streams) return build_endless(device_, plan, additions, desc);
    if (is_endless(plan, desc)) {
        plan.fit = !fit_around(plan, additions).empty();
        if (!plan.fit) plan.size = Int3{1, 1, 1};
    }
    return build_world(device_, plan, std::move(additions), desc, warnings_);
}

Result<> Loader::read_extras(const Source& source, Plan& plan) {
    const fs::path folder = source.path.parent_path();
    for (SmoothEntry& entry : plan.smooth) {
        if (!entry.texture) continue;
        note_file({Source::Kind::kFile, folder / *entry.texture});
        SCREE_ASSIGN(entry.material.texture, entry.place.blame(read_texture(folder / *entry.texture)));
    }
    for (BladeEntry& entry : plan.blades) {
        if (entry.file.empty()) continue;
        note_file({Source::Kind::kFile, folder / entry.file});
        SCREE_ASSIGN(entry.model.columns, entry.place.blame(read_blades(folder / entry.file)));
    }
    std::map<std::string, std::shared_ptr<const Figure>> figures;
    const auto give_figure = [&](const std::optional<FigureFile>& file, CharacterDesc& desc) -> Result<> {
        if (!file) return {};
        if (!figures.contains(file->name)) {
            note_file({Source::Kind::kFile, folder / file->name});
            SCREE_ASSIGN(Figure figure, file->place.blame(read_figure(folder / file->name)));
            figures[file->name] = std::make_shared<const Figure>(std::move(figure));
        }
        desc.figure = figures[file->name];
        return {};
    };
    if (plan.player) SCREE_TRY(give_figure(plan.player_figure, plan.player->desc));
    for (CharacterEntry& entry : plan.characters) SCREE_TRY(give_figure(entry.figure, entry.character.desc));
    for (BodyEntry& entry : plan.bodies) SCREE_TRY(entry.place.blame(read_body(entry, folder, plan)));
    return {};
}

Result<> Loader::read_body(BodyEntry& entry, const fs::path& folder, Plan& plan) {
    Body& body = entry.body;
    if (!entry.file.name.empty()) {
        SCREE_ASSIGN(const Source file, Source::find(entry.file.name, folder));
        note_file(file);
        SCREE_ASSIGN(const PlacedPart placed, place_part(entry.file, file, Flatten::kAll, plan));
        body.model = placed.stamp.model;
    } else if (entry.file.material) {
        MaterialMap same;
        std::iota(same.begin(), same.end(), 0);
        SCREE_ASSIGN(Model model, restyled(*body.model, same, entry.file, plan.materials, warnings_));
        body.model = std::make_shared<const Model>(std::move(model));
    }
    if (entry.corner) body.position = *entry.corner + to_vec3(body.model->cells.tight_box().size()) * 0.5;
    return {};
}

Result<std::vector<Addition>> Loader::resolve(const Source& source, Plan& plan, const SceneDesc& desc,
                                              bool streams) {
    std::vector<Addition> additions;
    std::vector<Entry> stored;
    std::set<double> cell_sizes;
    for (const Entry& entry : plan.entries) {
        if (std::holds_alternative<FileEntry>(entry.what)) {
            SCREE_ASSIGN(const std::optional<double> cell_mm,
                         entry.place.blame(add_file(entry, source, desc, streams,
                                                    {plan, stored, additions, live_, warnings_})));
            if (cell_mm) cell_sizes.insert(*cell_mm);
            continue;
        }
        if (const auto* noise = std::get_if<NoiseEntry>(&entry.what)) {
            additions.emplace_back(noise->terrain);
        } else if (const auto* terrain = std::get_if<BenchmarkTerrain>(&entry.what)) {
            additions.emplace_back(*terrain);
        } else if (const auto* valley = std::get_if<Valley>(&entry.what)) {
            additions.emplace_back(*valley);
        } else if (const auto* explosion = std::get_if<Explosion>(&entry.what)) {
            additions.emplace_back(*explosion);
        } else {
            additions.emplace_back(std::get<Edit>(entry.what));
        }
        stored.push_back(entry);
    }
    plan.entries = std::move(stored);
    if (!plan.cell_mm && cell_sizes.size() == 1) plan.cell_mm = *cell_sizes.begin();
    if (!plan.cell_mm && cell_sizes.size() > 1)
        warnings_.push_back(plan.place.say(
            "its scans have cells of different sizes, so it has no scale; 'cell_mm' sets one"));
    return additions;
}

Result<std::optional<double>> Loader::add_file(const Entry& entry, const Source& scene, const SceneDesc& desc,
                                               bool streams, const NestingScene& into) {
    const auto& file = std::get<FileEntry>(entry.what);
    Plan& plan = into.plan;
    SCREE_ASSIGN(const Source source,
                 is_input(entry, scene, plan) ? scene : Source::find(file.name, scene.path.parent_path()));
    note_file(source);
    if (source.kind != Source::Kind::kFile || !is_function(source.path, file.keys)) {
        const Flatten least = streams ? Flatten::kSmoothTerrain : Flatten::kNothing;
        SCREE_ASSIGN(const PlacedPart placed,
                     place_part(file, source, entry.schedule.immediate() ? least : Flatten::kAll, plan));
        into.entries.push_back(entry);
        into.additions.emplace_back(placed.stamp);
        if (placed.part.contents)
            SCREE_TRY(add_nested(*placed.part.contents, placed.stamp, placed.ids, entry.place, into));
        return placed.part.cell_mm;
    }
    SCREE_TRY(format_of(source.path, file.keys));
    SCREE_ASSIGN(const DistanceFunction function,
                 open_function(device_, source.path, file, time_, warnings_));
    if (is_live(entry, scene, plan, desc)) {
        SCREE_ASSIGN(live_.emplace_back(), live_function(function, file, entry.schedule));
    } else {
        SCREE_ASSIGN(into.additions.emplace_back(), baked_function(function, file, plan, desc, warnings_));
        into.entries.push_back(entry);
    }
    return std::optional<double>();
}

}  // namespace scree::scene
