#include "sandbox/document.h"

#include <scree/files.h>

#include <utility>

#include "output.h"
#include "sandbox/exports.h"
#include "sandbox/paths.h"

namespace scree::sandbox {
namespace {

// Opening blocks, so its dialog must be on the screen first. A new dialog is laid out in its first frame.
constexpr int kFramesBeforeOpening = 2;

// Loose cells fall and spread, so a view of where they start would lose them under the panels.
Result<Camera> first_view(Engine& engine, double aspect) {
    if (const std::optional<Camera>& given = engine.notes().camera) return *given;
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    Box box = engine.world().bounds();
    if (census.cells > 0) box.max.y = census.bounds.max.y;
    return Camera().framing(box, aspect);
}

}  // namespace

Result<> Document::load(const SceneDesc& source) {
    // Lock the file before reading it, so that nobody saves over it in between.
    std::filesystem::path claimed = live_ ? std::filesystem::path() : output_;
    if (claimed.empty() && is_save(source.input)) claimed = source.input;
    SCREE_ASSIGN(const std::shared_ptr<void> claim,
                 claimed.empty() ? std::shared_ptr<void>() : claim_path(claimed));
    SCREE_ASSIGN(Scene scene, load_scene(app_.device(), source));
    if (claim) SCREE_TRY(scene.engine.claim(claimed));
    // In an endless world, start on foot.
    if (std::optional<Player>& player = scene.engine.physics().player();
        player && scene.engine.land() != nullptr && !is_save(source.input)) {
        const bool is_near = length(scene.engine.world().bounds().center() - player->position) < 128;
        if (is_near && player->view == PlayerView::kScene) player->view = PlayerView::kThirdPerson;
    }
    SCREE_ASSIGN(const Camera camera, first_view(scene.engine, source.aspect));

    // Someone who edits a scene file wants to see the change from where they are, unless it is the camera.
    const std::optional<Camera> given = scene.engine.notes().camera;
    const bool reloading = departure_ && departure_->reload;
    // A bare function has no camera of its own, only one that follows its shape.
    const bool bare = scene.land_is_live && !is_scene_file(source.input);
    const bool same_view = reloading && (bare || given == source_camera_);
    constexpr Box kEndlessSpan{{}, {256, 256, 256}};
    const Box& bounds = scene.engine.world().bounds();
    if (!same_view)
        camera_controller_ =
            CameraController(camera, scene.land_is_live ? kEndlessSpan : bounds, !given || bare);
    take_functions(scene, reloading, same_view);
    const bool paused = live_ && live_->paused();
    if (live_ && !reloading) output_.clear();
    source_ = source;
    source_.progress = {};
    source_camera_ = given;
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
    const std::filesystem::path& path = live_->save_path().empty() ? output_ : live_->save_path();
    if (path.empty()) {
        ask_where_to_save();
    } else {
        save_to(path);
    }
}

void Document::save_to(const std::filesystem::path& path) {
    close_dialog();
    if (is_export(path)) {
        export_to(path);
        return;
    }
    live_->save(path, camera_controller_.camera());
    if (!functions_.empty()) notices_.tell("A save holds only stored cells, not live functions");
    output_.clear();
}

void Document::export_to(const std::filesystem::path& path) {
    live_->export_to(path, cli::extension_of(path) == ".vox", [this, path] {
        const std::vector<std::filesystem::path> inputs = watcher_->files();
        auto warnings = export_world(app_.device(), live_->engine(), path, functions(), inputs);
        // The user may have replaced the open model, which is no reason to reload it.
        watcher_ = std::make_unique<Watcher>(inputs);
        return warnings;
    });
}

void Document::ask_where_to_save() {
    dialog_ = Dialog::kSaveAs;
    if (!live_->save_path().empty()) {
        typed_ = live_->save_path().string();
    } else {
        typed_ =
            is_save(source_.input) ? source_.input : free_path(name().stem().string(), ".scree").string();
    }
}

void Document::ask_what_to_open() {
    dialog_ = Dialog::kOpen;
    typed_.clear();
}

void Document::open(const std::string& input) { leave({SceneDesc{.input = input, .room_to_play = true}}); }
void Document::reload() { leave({source_, true}); }
void Document::quit() { leave({}); }

void Document::leave(Departure departure) {
    live_->end_stroke();
    close_dialog();
    departure_ = std::move(departure);
}

void Document::depart() {
    done_ = !departure_->source;
    dialog_ = done_ ? Dialog::kNone : Dialog::kOpening;
    frames_opening_ = 0;
    if (done_) departure_.reset();
}

void Document::cancel() {
    close_dialog();
    departure_.reset();
}

void Document::finish_opening(double aspect) {
    SceneDesc source = *departure_->source;
    source.aspect = aspect;
    notices_.resolve(Topic::kOpen);
    if (notices_.check(Topic::kOpen, load(source))) {
        notices_.tell((departure_->reload ? "Reloaded " : "Opened ") + source.input);
    }
    cancel();
}

void Document::update(double aspect) {
    if (dialog_ == Dialog::kOpening && ++frames_opening_ > kFramesBeforeOpening) finish_opening(aspect);
    if (dialog_ == Dialog::kNone && !departure_ && !done_ && watcher_->take_change()) reload();
    if (dialog_ == Dialog::kNone && departure_ && !live_->busy()) {
        if (live_->unsaved()) {
            dialog_ = Dialog::kUnsaved;
        } else {
            depart();
        }
    }
    if (dialog_ == Dialog::kNone) return;
    app_.ui().dialog(question(), [&] {
        if (dialog_ == Dialog::kSaveAs) {
            show_save_as();
        } else if (dialog_ == Dialog::kReplace) {
            show_replace();
        } else if (dialog_ == Dialog::kOpen) {
            show_open();
        } else if (dialog_ == Dialog::kUnsaved) {
            show_unsaved();
        } else {
            app_.ui().text(departure_->source->input, TextStyle::kDim);
        }
    });
}

std::string_view Document::question() const {
    switch (dialog_) {
        case Dialog::kSaveAs:
            return "Save as";
        case Dialog::kReplace:
            return "Replace the file?";
        case Dialog::kOpen:
            return "Open";
        case Dialog::kUnsaved:
            return "Save your work?";
        case Dialog::kOpening:
            return "Opening";
        case Dialog::kNone:
            break;
    }
    return {};
}

bool Document::answer(std::string_view label, Key key, std::string_view key_name) {
    const bool clicked = app_.ui().button(label, {.selected = key == Key::kEnter, .key = key_name});
    // Ignore keys that were pressed before the dialog was visible.
    return clicked || (app_.ui().wants_keys() && app_.input().pressed(key));
}

void Document::show_save_as() {
    Ui& ui = app_.ui();
    std::error_code no_folder;
    ui.text("A .scree save, or a .vox, .png, .npy or mesh to export. A name alone goes in " +
                std::filesystem::current_path(no_folder).string(),
            TextStyle::kDim);
    ui.text_field("path", typed_);
    ui.row([&] {
        if (answer("Save", Key::kEnter, "Enter") && !typed_path(typed_).empty()) {
            target_ = typed_path(typed_);
            if (!is_save(target_) && !is_export(target_) && target_.has_filename()) target_ += ".scree";
            const bool replaces =
                target_.has_filename() && target_ != live_->save_path() && is_taken(target_);
            if (replaces) {
                dialog_ = Dialog::kReplace;
            } else {
                save_to(target_);
            }
        }
        if (answer("Cancel", Key::kEscape, "Esc")) cancel();
    });
}

void Document::show_replace() {
    Ui& ui = app_.ui();
    ui.text(target_.string() + " exists. What it holds now would be lost.");
    ui.row([&] {
        if (answer("Replace", Key::kR, "R")) save_to(target_);
        if (answer("Choose another name", Key::kEnter, "Enter")) dialog_ = Dialog::kSaveAs;
        if (answer("Cancel", Key::kEscape, "Esc")) cancel();
    });
}

void Document::show_open() {
    Ui& ui = app_.ui();
    ui.text("The path of a scene file, a saved world, a model or a distance function", TextStyle::kDim);
    ui.text_field("path", typed_);
    ui.row([&] {
        ui.text("Built in:", TextStyle::kDim);
        for (const std::string& scene : built_in_scenes()) {
            if (ui.button(scene)) open(scene);
        }
    });
    ui.row([&] {
        if (answer("Open", Key::kEnter, "Enter") && !typed_path(typed_).empty()) open(typed_path(typed_));
        if (answer("Cancel", Key::kEscape, "Esc")) cancel();
    });
}

void Document::show_unsaved() {
    Ui& ui = app_.ui();
    const std::optional<SceneDesc>& next = departure_->source;
    const std::string act =
        !next ? "Closing" : (departure_->reload ? "Reloading " : "Opening ") + next->input;
    ui.text(act + " would lose the changes that you have made here.");
    if (const std::string failure = notices_.error(Topic::kSave); !failure.empty()) {
        ui.text(failure, TextStyle::kError);
    }
    ui.row([&] {
        if (answer("Save", Key::kEnter, "Enter")) save();
        // Not D for "discard": the question may come up while the user is flying with that key.
        if (answer("Don't save", Key::kDelete, "Delete")) depart();
        if (answer("Cancel", Key::kEscape, "Esc")) cancel();
    });
}

}  // namespace scree::sandbox
