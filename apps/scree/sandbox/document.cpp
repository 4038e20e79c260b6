#include "sandbox/document.h"

#include <scree/files.h>
#include <scree/scan_input.h>

#include <utility>

#include "output.h"
#include "sandbox/exports.h"
#include "sandbox/new_model.h"
#include "sandbox/paths.h"
#include "sandbox/recent_files.h"

namespace scree::sandbox {
namespace {

// Opening blocks, so its dialog must be on the screen first. A new dialog is laid out in its first frame.
constexpr int kFramesBeforeOpening = 2;

// Loose cells fall and spread, so a view of where they start would lose them.
Result<Camera> first_view(Engine& engine, double aspect) {
    if (const std::optional<Camera>& given = engine.notes().camera) return *given;
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    Box box = engine.world().bounds();
    if (census.cells > 0) box.max.y = census.bounds.max.y;
    return Camera().framing(box, aspect);
}

/// A .vox file holds how cells look, and they all come back from it as stone.
Result<bool> vox_keeps_materials(World& world) {
    SCREE_ASSIGN(const Census census, world.count().wait());
    return census.materials[kStone] == census.cells;
}

}  // namespace

Result<> Document::load(const SceneDesc& source) {
    // Lock the file before reading it, so that nobody saves over it in between.
    std::filesystem::path claimed = live_ ? std::filesystem::path() : output_;
    if (claimed.empty() && is_save(source.input)) claimed = source.input;
    SCREE_ASSIGN(const std::shared_ptr<void> claim,
                 claimed.empty() ? std::shared_ptr<void>() : claim_path(claimed));
    SCREE_ASSIGN(Scene scene, load_scene(app_.device(), source));
    if (!scene.files.empty() && !departs(Departure::Kind::kRecover)) add_recent_file(scene.files.front());
    SCREE_TRY(keep_vox_source(scene, source.input));
    SCREE_TRY(adopt(std::move(scene), source));
    live_->hold_claim(claim);
    return {};
}

Result<> Document::adopt(Scene scene, const SceneDesc& source) {
    // In an endless world, start on foot.
    if (std::optional<Player>& player = scene.engine.physics().player();
        player && scene.engine.land() != nullptr && !is_save(source.input)) {
        const bool inside = length(scene.engine.world().bounds().center() - player->position) < 128;
        if (inside && player->view == PlayerView::kScene) player->view = PlayerView::kThirdPerson;
    }
    SCREE_ASSIGN(const Camera camera, first_view(scene.engine, source.aspect));

    // Someone who edits a scene file wants to see the change from where they are, unless it is the camera.
    const std::optional<Camera> given = scene.engine.notes().camera;
    const bool reloading = departs(Departure::Kind::kReload);
    // A bare function has no camera of its own, only one that follows its shape.
    const bool bare = scene.land_is_live && !is_scene_file(source.input);
    const bool same_view = reloading && (bare || given == source_camera_);
    constexpr Box kEndlessSpan{{}, {256, 256, 256}};
    const Box& bounds = scene.engine.world().bounds();
    const bool orbits = !given || bare || scene.engine.notes().model_box;
    if (!same_view)
        camera_controller_ = CameraController(camera, scene.land_is_live ? kEndlessSpan : bounds, orbits);
    take_functions(scene, reloading, same_view);
    const bool paused = live_ && live_->paused();
    if (live_ && !reloading) output_.clear();
    source_ = source;
    source_.progress = {};
    source_camera_ = given;
    can_reload_ = true;
    reloaded_ = reloading;
    ++world_number_;
    autosave_.discard();
    live_ = std::make_unique<LiveWorld>(std::move(scene.engine), notices_);
    live_->set_paused(paused);
    // A save changes when the user saves over it, which is no reason to reload.
    if (is_save(source.input)) scene.files.clear();
    // The old watcher knows of changes that were made while this loaded.
    if (!reloading || watcher_->files() != scene.files) watcher_ = std::make_unique<Watcher>(scene.files);
    notices_.dismiss();
    for (const std::string& warning : scene.warnings) notices_.tell(warning);
    return {};
}

void Document::take_functions(Scene& scene, bool reloading, bool same_view) {
    // The new world starts at tick 0, and an animation should not jump back at each save.
    if (reloading && !functions_.empty()) {
        const double now = functions_[0].time + static_cast<double>(live_->world().tick()) / 60;
        for (DistanceFunction& function : scene.functions) function.time = now;
    }
    functions_ = std::move(scene.functions);
    only_functions_ = scene.land_is_live && scene.engine.world().bounds().volume() == 1;
    if (!same_view) coarseness_ = 1;
}

std::vector<DistanceFunction> Document::functions() const {
    std::vector<DistanceFunction> scaled = functions_;
    for (DistanceFunction& function : scaled) function.cell_size *= coarseness_;
    return scaled;
}

void Document::set_coarseness(double coarseness) {
    if (only_functions_) camera_controller_.rescale(coarseness_ / coarseness);
    coarseness_ = coarseness;
}

std::filesystem::path Document::name() const {
    const std::filesystem::path& saved = live_->save_path();
    return (saved.empty() ? std::filesystem::path(source_.input) : saved).filename();
}

void Document::save() {
    const std::filesystem::path path = live_->save_path().empty() ? output_ : live_->save_path();
    if (path.empty()) {
        ask_where_to_save();
    } else {
        notices_.check(Topic::kSave, save_to(path));
    }
}

Result<> Document::save_to(const std::filesystem::path& path) {
    close_dialog();
    if (is_export(path)) return export_to(path);
    live_->save(path, camera_controller_.camera());
    if (!functions_.empty()) notices_.tell("A save holds only stored cells, not live functions");
    output_.clear();
    return {};
}

Result<> Document::export_to(const std::filesystem::path& path) {
    live_->settle();
    const std::vector<std::filesystem::path> inputs = watcher_->files();
    const auto warnings = export_world(app_.device(), live_->engine(), path, functions(), inputs);
    // The user may have replaced the open model, which is no reason to reload it.
    watcher_ = std::make_unique<Watcher>(inputs);
    SCREE_TRY(warnings);
    add_recent_file(path);
    notices_.resolve(Topic::kSave);
    for (const std::string& warning : *warnings) notices_.tell(warning);
    if (cli::extension_of(path) == ".vox") {
        SCREE_ASSIGN(const bool is_whole, vox_keeps_materials(live_->engine().world()));
        if (is_whole) live_->mark_saved();
        if (!is_whole) notices_.tell("A .vox file keeps colors, but not materials. Save to keep those too");
    }
    notices_.tell("Saved " + path.string());
    return {};
}

void Document::open(const SceneDesc& source) {
    const bool scan = !source.room_to_play && is_scan_input(source);
    Departure departure{scan ? Departure::Kind::kScan : Departure::Kind::kOpen, source};
    departure.source.room_to_play = !scan;
    leave(std::move(departure));
}

void Document::reload() { leave({Departure::Kind::kReload, source_}); }
void Document::quit() { leave({}); }

void Document::enter_viewer() {
    has_scan_ = true;
    wants_viewer_ = false;
    close_dialog();
    if (live_) autosave_.flush(*live_, camera_controller_.camera(), name());
}

void Document::leave_viewer(bool quits) {
    if (quits) quit();
    if (departure_) departure_->from_viewer = true;
}

void Document::leave(Departure departure) {
    if (live_) live_->end_stroke();
    close_dialog();
    departure_ = std::move(departure);
}

void Document::depart() {
    done_ = departs(Departure::Kind::kQuit);
    dialog_ = done_ ? Dialog::kNone : Dialog::kOpening;
    frames_opening_ = 0;
    if (!done_) return;
    departure_.reset();
    autosave_.discard();
}

void Document::close_dialog() {
    dialog_ = Dialog::kNone;
    browser_.close();
    open_browser_.close();
}

void Document::cancel() {
    close_dialog();
    if (departure_ && departure_->from_viewer) wants_viewer_ = true;
    departure_.reset();
}

Result<> Document::arrive(const Departure& departure) {
    const SceneDesc& source = departure.source;
    if (departure.kind == Departure::Kind::kScan) {
        SCREE_TRY(load_scan_(source));
        add_recent_file(source.input);
        wants_viewer_ = true;
    } else if (departure.kind == Departure::Kind::kNew) {
        SCREE_ASSIGN(Scene scene, new_model(app_.device(), kNewModelEdges.at(new_size_), source.aspect));
        SCREE_TRY(adopt(std::move(scene), source));
        output_ = source.input;
        can_reload_ = false;
        return {};
    } else {
        SCREE_TRY(load(source));
    }
    if (departure.kind != Departure::Kind::kRecover) {
        notices_.tell((departure.kind == Departure::Kind::kReload ? "Reloaded " : "Opened ") + source.input);
        return {};
    }
    autosave_.adopt(source.input);
    live_->mark_unsaved();
    output_.clear();
    can_reload_ = false;
    notices_.tell("Recovered your work. It is not saved yet.");
    return {};
}

void Document::finish_opening(double aspect) {
    Departure departure = departure_.value_or(Departure{});
    departure.source.aspect = aspect;
    notices_.resolve(Topic::kOpen);
    if (notices_.check(Topic::kOpen, arrive(departure))) departure_.reset();
    cancel();
    if (const std::string error = notices_.error(Topic::kOpen); departure.from_browser && !error.empty()) {
        open_browser_.ask_again(error);
        notices_.resolve(Topic::kOpen);
    }
}

void Document::update(double aspect, double seconds) {
    if (done_) return;
    if (dialog_ == Dialog::kOpening && ++frames_opening_ > kFramesBeforeOpening) finish_opening(aspect);
    if (live_) autosave_.update(*live_, camera_controller_.camera(), name(), seconds);
    if (question().empty() && !departure_ && !wants_viewer_) {
        if (!live_) show_start_screen();
        if (live_ && watcher_->take_change()) reload();
    }
    if (question().empty() && departure_ && !(live_ && live_->busy())) {
        // The world stays open behind the viewer, so a scan loses nothing.
        if (live_ && live_->unsaved() && !departs(Departure::Kind::kScan)) {
            dialog_ = Dialog::kUnsaved;
        } else {
            depart();
        }
    }
    show_dialog();
}

}  // namespace scree::sandbox
