#pragma once

#include <scree/app.h>

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/document.h"
#include "sandbox/picture.h"
#include "sandbox/screenshots.h"
#include "scan_session.h"

namespace scree::sandbox {

/// The window of `play SCAN`: viewer.cpp has the frame and what the commands do, and viewer_controls.cpp the
/// keys and panels.
class Viewer {
public:
    /// A world that the user opens is loaded into `document`.
    Viewer(App& app, Notices& notices, Document& document, Picture& picture)
        : app_(app), notices_(notices), document_(document), picture_(picture), screenshots_(notices) {}

    /// Replaces the scan, unless it fails. Waits for the disk and the GPU.
    Result<> load(const SceneDesc& source);
    void set_cut(const cli::Cut& cut) { cut_ = cut; }

    enum class Exit : uint8_t { kQuit, kToSandbox };
    /// Needs a load that succeeded.
    Result<Exit> run();

private:
    enum class Dialog : uint8_t { kNone, kLevel, kOpen, kOpening };

    Result<> frame();
    void steer();
    GpuImage draw();
    void set_level(double level);
    void open(SceneDesc source, bool as_cells);
    void finish_opening();
    void to_sandbox();
    void export_mesh();
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string stem() const;

    void handle_keys();
    void show_panels();
    void show_toolbar();
    void show_level();
    void show_cut();
    void show_resolution();
    void show_help();
    void show_dialog();
    void ask(Dialog dialog);
    void take_answer();
    [[nodiscard]] std::string_view question() const;

    App& app_;
    Notices& notices_;
    Document& document_;
    Picture& picture_;
    Screenshots screenshots_;
    Frame frame_;

    SceneDesc source_;
    cli::LevelledScan loaded_;  ///< Its level is the one that the user wants, which the view follows.
    std::optional<cli::ScanSession> session_;
    std::vector<uint64_t> histogram_;
    std::optional<cli::Cut> cut_;
    CameraController camera_controller_;

    Dialog dialog_ = Dialog::kNone;
    std::string typed_;
    SceneDesc opening_;
    bool opens_cells_ = false;
    int frames_opening_ = 0;
    std::future<Result<std::filesystem::path>> exporting_;
    std::optional<Exit> exit_;

    std::optional<Key> camera_button_;  ///< The mouse button that is dragging the camera.
    bool wants_screenshot_ = false;
    bool shows_panels_ = true;
    bool shows_resolution_ = false;
    bool shows_help_ = false;
};

}  // namespace scree::sandbox
