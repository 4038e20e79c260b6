#pragma once

#include <scree/app.h>
#include <scree/scene.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "sandbox/autosave.h"
#include "sandbox/camera_controller.h"
#include "sandbox/live_world.h"
#include "sandbox/ui/file_browser.h"
#include "sandbox/ui/notices.h"
#include "sandbox/ui/scene_gallery.h"
#include "sandbox/watcher.h"

namespace scree::sandbox {

/// Owns the open world. document.cpp opens, saves and closes it, and ui/dialogs.cpp has the dialogs for that.
///
/// The sandbox and the scan viewer take turns in one window, and each keeps its state meanwhile, so
/// Viewer::run is called again when the user returns. The viewer leaves in one of three ways:
/// - To go back, it returns Exit::kToSandbox. The sandbox shows its world, or else the start screen.
/// - To open a world, it calls `open` and returns Exit::kToSandbox. It must not call `load`, which would drop
///   unsaved work. If the user cancels or the file is bad, the viewer is run again.
/// - To quit, it returns Exit::kQuit. The sandbox then asks about unsaved work.
class Document {
public:
    using ScanLoader = std::function<Result<>(const SceneDesc&)>;
    using FileUse = std::function<Result<>(const std::filesystem::path&)>;

    /// `output` is where the user has said that the first world is to be saved, or empty.
    Document(App& app, Notices& notices, std::filesystem::path output)
        : app_(app), notices_(notices), output_(std::move(output)), autosave_(notices) {}

    /// Replaces the world at once, unless it fails. Waits for the disk and the GPU.
    Result<> load(const SceneDesc& source);
    [[nodiscard]] bool has_world() const { return live_ != nullptr; }
    /// Changes whenever the world is replaced.
    [[nodiscard]] uint64_t world_number() const { return world_number_; }
    /// Whether the world was last replaced by a newer version of itself.
    [[nodiscard]] bool reloaded() const { return reloaded_; }

    // The calls from here to `reload` need a world.

    [[nodiscard]] LiveWorld& live() { return *live_; }
    [[nodiscard]] CameraController& camera_controller() { return camera_controller_; }
    /// The scene's live functions, at the size of cell that the user has chosen.
    [[nodiscard]] std::vector<DistanceFunction> functions() const;
    /// The first function's cell size, as the scene gave it. 0 if there is none.
    [[nodiscard]] double given_cell_size() const { return functions_.empty() ? 0 : functions_[0].cell_size; }
    /// Whether there is no room for stored cells, and so nothing for a tool to do.
    [[nodiscard]] bool only_functions() const { return only_functions_; }
    /// The factor on the cell size of all functions.
    [[nodiscard]] double coarseness() const { return coarseness_; }
    void set_coarseness(double coarseness);
    /// Of the file that was last opened or saved, without its folder.
    [[nodiscard]] std::filesystem::path name() const;

    /// Writes where the user last saved this world, or else asks where.
    void save();
    void ask_where_to_save();
    void ask_where_to_export();
    /// False for a new model and for recovered work, which come from no file of the user's.
    [[nodiscard]] bool can_reload() const { return can_reload_; }
    /// This, `open` and `quit` ask first if work would be lost.
    void reload();

    /// A scan opens in the viewer, and all else here.
    void open(const std::string& input) { open(SceneDesc{.input = input}); }
    /// With `source.room_to_play`, a scan becomes cells. Without it, a scan opens in the viewer.
    void open(const SceneDesc& source);
    void quit();
    void ask_what_to_open();
    void ask_for_new_model();
    void show_start_screen();
    /// Asks about the work that a crash has left, if there is any.
    void offer_recovery();
    /// Shows the file browser, and passes the path to `use`. If that fails, the browser returns with the
    /// error.
    void choose_file(BrowserDesc desc, FileUse use);

    /// `loader` puts a scan into the viewer.
    void set_scan_loader(ScanLoader loader) { load_scan_ = std::move(loader); }
    [[nodiscard]] bool has_scan() const { return has_scan_; }
    void return_to_scan() { wants_viewer_ = true; }
    /// Whether the viewer is to be run now.
    [[nodiscard]] bool wants_viewer() const { return wants_viewer_ && !(live_ && live_->busy()); }
    /// Call these before and after Viewer::run.
    void enter_viewer();
    void leave_viewer(bool quits);

    /// Shows the current dialog, carries out the action that it confirmed, and autosaves. Call it once a
    /// frame.
    void update(double aspect, double seconds);
    /// The title of the dialog that is showing, or empty.
    [[nodiscard]] std::string_view question() const;
    [[nodiscard]] bool done() const { return done_; }

private:
    enum class Dialog : uint8_t { kNone, kStart, kRecover, kUnsaved, kOpening };
    /// What will take the open world's place, or for a scan come before it.
    struct Departure {
        enum class Kind : uint8_t { kQuit, kOpen, kReload, kNew, kRecover, kScan };
        Kind kind = Kind::kQuit;
        SceneDesc source;
        bool from_browser = false;
        bool from_viewer = false;
    };

    [[nodiscard]] bool departs(Departure::Kind kind) const { return departure_ && departure_->kind == kind; }
    Result<> adopt(Scene scene, const SceneDesc& source);
    void take_functions(Scene& scene, bool reloading, bool same_view);
    Result<> save_to(const std::filesystem::path& path);
    Result<> export_to(const std::filesystem::path& path);
    void leave(Departure departure);
    void depart();
    Result<> arrive(const Departure& departure);
    void finish_opening(double aspect);
    void close_dialog();
    void cancel();

    void update_browsers();
    void show_dialog();
    void show_start();
    void show_recover();
    void show_unsaved();

    App& app_;
    Notices& notices_;
    std::filesystem::path output_;  ///< Cleared once used, so that no later world replaces that save.
    SceneDesc source_;
    std::optional<Camera> source_camera_;
    std::unique_ptr<LiveWorld> live_;
    Autosave autosave_;
    std::unique_ptr<Watcher> watcher_;
    CameraController camera_controller_;
    std::vector<DistanceFunction> functions_;
    double coarseness_ = 1;
    bool only_functions_ = false;
    bool can_reload_ = false;
    bool reloaded_ = false;
    uint64_t world_number_ = 0;

    ScanLoader load_scan_;
    bool has_scan_ = false;
    bool wants_viewer_ = false;

    Dialog dialog_ = Dialog::kNone;
    std::optional<Departure> departure_;
    /// Opening has a browser of its own, which keeps what was typed while the other asks where to save.
    FileBrowser open_browser_;
    FileBrowser browser_;
    FileUse use_file_;
    SceneGallery gallery_;
    size_t new_size_ = 1;                           ///< Which of the sizes for a new model is chosen.
    std::vector<std::filesystem::path> recent_;     ///< As the start screen lists them.
    std::vector<std::filesystem::path> abandoned_;  ///< The autosaves that are yet to be offered.
    int frames_opening_ = 0;
    bool done_ = false;
};

}  // namespace scree::sandbox
