#pragma once

#include <scree/app.h>

#include <future>
#include <optional>
#include <string>
#include <tuple>

#include "sandbox/document.h"
#include "sandbox/picture.h"
#include "sandbox/screenshots.h"
#include "sandbox/ui/actions.h"
#include "sandbox/ui/file_browser.h"
#include "viewer/open_scan.h"

namespace scree::sandbox {

/// The window of `play SCAN`. viewer.cpp has the frame, opening and exporting; viewer_controls.cpp the keys,
/// menus and dialogs; viewer_panels.cpp the panel of each tool; and viewer_pointer.cpp the views and the
/// mouse in them.
class Viewer {
public:
    /// A world that the user opens is handed to `document`.
    Viewer(App& app, Notices& notices, Document& document, Picture& picture)
        : app_(app), notices_(notices), document_(document), picture_(picture), screenshots_(notices) {}

    /// Replaces the scan, unless it fails. Waits for the disk and the GPU.
    Result<> load(const SceneDesc& source) { return load(source, LabelMode::kApart); }
    void set_cut(const cli::Cut& cut);

    enum class Exit : uint8_t { kQuit, kToSandbox };
    /// Needs a load that succeeded. It may be called again, and goes on where the user left.
    Result<Exit> run();

private:
    enum class Tool : uint8_t { kSurface, kSlices, kCrop, kPieces, kRuler, kExport };
    enum class Dialog : uint8_t { kNone, kLevel, kHelp, kOpening };

    struct Opening {
        SceneDesc source;
        LabelMode mode = LabelMode::kApart;
        bool browsed = false;  ///< If it fails, the file browser comes back.
        int frames = 0;
    };
    struct Export {
        std::filesystem::path path;  ///< Empty for a free name in the working folder.
        std::string command;
        std::future<Result<std::string>> writing;  ///< Valid once the surface is built. Names the files.
    };

    // viewer.cpp
    Result<> load(const SceneDesc& source, LabelMode mode);
    Result<> frame();
    GpuImage draw();
    [[nodiscard]] std::string title() const;
    void open(Opening opening);
    void finish_opening();
    void turn_into_cells();
    void update_export();
    void start_writing();
    void fail_export(const std::string& message);
    [[nodiscard]] std::string command_for(const std::filesystem::path& output) const;

    // viewer_controls.cpp
    void list_actions();
    void step_level(int direction);
    void reset_crop();
    void step_cut(int direction);
    void cut_next_side();
    void show_bars();
    void show_status();
    void show_resolution();
    void show_dialogs();
    void show_level_dialog();
    void show_help();
    void ask_what_to_open();
    void ask_where_to_export();
    void ask_for_level();
    void quick_export();
    [[nodiscard]] std::string_view question() const;

    // viewer_panels.cpp
    void show_tool_panel();
    void show_series();
    void show_level();
    void show_labels();
    void show_slices_panel();
    void show_crop_panel();
    void show_pieces_panel();
    void show_ruler_panel();
    void show_export_panel();

    // viewer_pointer.cpp
    void show_views();
    void annotate_surface(Canvas& canvas);
    void frame_surface();
    void steer();
    void click_surface(Point pointer);
    void drag_on_slice(const SliceDrag& drag);
    void drag_crop(const SliceDrag& drag);
    void drag_ruler(const SliceDrag& drag);
    void pick_piece(uint32_t piece, bool keeps);
    void finish_ruler();

    App& app_;
    Notices& notices_;
    Document& document_;
    Picture& picture_;
    Screenshots screenshots_;
    Frame frame_;
    Rect picture_area_;
    std::vector<Action> actions_;  ///< Listed anew in each frame.

    std::unique_ptr<OpenScan> scan_;
    CameraController camera_controller_;
    bool wants_framing_ = false;
    /// What the last picture showed, and for how many frames it has.
    std::tuple<Camera, Rect, uint64_t, bool, int> pictured_;
    int still_frames_ = 0;

    Tool tool_ = Tool::kSurface;
    bool click_keeps_ = false;  ///< A click on a piece keeps it, and does not remove it.
    bool snaps_ruler_ = true;
    bool ruler_started_ = false;                        ///< The last ruler still lacks its second end.
    std::optional<size_t> cut_side_;                    ///< The side that the keys cut from.
    std::optional<std::pair<int, bool>> dragged_face_;  ///< Of the crop box, as for OpenScan::side_of.
    std::optional<Key> camera_button_;                  ///< The mouse button that is dragging the camera.
    std::optional<Point> click_;  ///< Where the left button went down, until it has moved away.

    Dialog dialog_ = Dialog::kNone;
    std::string typed_;
    std::string typed_error_;
    Opening opening_;
    FileBrowser open_browser_;
    FileBrowser export_browser_;
    std::optional<Export> export_;
    std::filesystem::path export_path_;  ///< What the export panel offers.
    std::optional<Exit> exit_;

    bool wants_screenshot_ = false;
    bool shows_panels_ = true;
    bool shows_slices_ = true;
    bool large_slices_ = false;
    bool shows_resolution_ = false;
};

}  // namespace scree::sandbox
