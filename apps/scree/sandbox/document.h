#pragma once

#include <scree/app.h>
#include <scree/scene.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sandbox/camera_controller.h"
#include "sandbox/live_world.h"
#include "sandbox/ui/notices.h"
#include "sandbox/watcher.h"

namespace scree::sandbox {

/// Owns the open world, and shows the dialogs for saving or closing it.
///
/// The sandbox and the scan viewer take turns in one window, and each keeps its state meanwhile, so
/// Viewer::run is called again when the user returns. The viewer leaves in one of three ways:
/// - To go back, it returns Exit::kToSandbox. The sandbox shows its world, or else the start screen.
/// - To open a world, it calls `open` and returns Exit::kToSandbox. It must not call `load`, which would drop
///   unsaved work. If the user cancels or the file is bad, the viewer is run again.
/// - To quit, it returns Exit::kQuit. The sandbox then asks about unsaved work.
class Document {
public:
    /// `output` is where the user has said that the first world is to be saved, or empty.
    Document(App& app, Notices& notices, std::filesystem::path output)
        : app_(app), notices_(notices), output_(std::move(output)) {}

    /// Replaces the world at once, unless it fails. Waits for the disk and the GPU. The calls below need
    /// one that succeeded.
    Result<> load(const SceneDesc& source);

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
    void ask_what_to_open();
    /// These three ask first if work would be lost.
    void open(const std::string& input);
    /// With `source.room_to_play`, a scan becomes cells. Without it, a scan opens in the viewer.
    void open(const SceneDesc& source) { leave({source}); }
    void reload();
    void quit();

    /// Shows the current dialog, and carries out the action that it confirmed. Call it once a frame.
    void update(double aspect);
    /// The title of the dialog that is showing, or empty.
    [[nodiscard]] std::string_view question() const;
    [[nodiscard]] bool done() const { return done_; }

private:
    enum class Dialog : uint8_t { kNone, kSaveAs, kReplace, kOpen, kUnsaved, kOpening };
    /// What will take the open world's place.
    struct Departure {
        std::optional<SceneDesc> source;  ///< The scene to open. Empty means quit.
        bool reload = false;
    };

    void take_functions(Scene& scene, bool reloading, bool same_view);
    void save_to(const std::filesystem::path& path);
    void export_to(const std::filesystem::path& path);
    void leave(Departure departure);
    void depart();
    void finish_opening(double aspect);
    void close_dialog() { dialog_ = Dialog::kNone; }
    void cancel();
    bool answer(std::string_view label, Key key, std::string_view key_name);

    void show_save_as();
    void show_replace();
    void show_open();
    void show_unsaved();

    App& app_;
    Notices& notices_;
    std::filesystem::path output_;  ///< Cleared once used, so that no later world replaces that save.
    SceneDesc source_;
    std::optional<Camera> source_camera_;
    std::unique_ptr<LiveWorld> live_;
    std::unique_ptr<Watcher> watcher_;
    CameraController camera_controller_;
    std::vector<DistanceFunction> functions_;
    double coarseness_ = 1;
    bool only_functions_ = false;

    Dialog dialog_ = Dialog::kNone;
    std::optional<Departure> departure_;
    std::string typed_;
    std::filesystem::path target_;  ///< What the dialog kReplace is about.
    int frames_opening_ = 0;
    bool done_ = false;
};

}  // namespace scree::sandbox
