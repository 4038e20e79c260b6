#pragma once

#include <scree/app.h>

#include "sandbox/document.h"
#include "sandbox/frame_profiler.h"
#include "sandbox/photo.h"
#include "sandbox/picture.h"
#include "sandbox/screenshots.h"
#include "sandbox/tools/brush.h"
#include "sandbox/tools/modeler.h"
#include "sandbox/ui/actions.h"
#include "sandbox/ui/miniature.h"
#include "sandbox/ui/notices.h"

namespace scree::sandbox {

/// The sandbox's main loop. sandbox.cpp has the order of a frame and the pointer input; in ui/, controls.cpp
/// has the actions and menus, panels.cpp the layout, and tool_panel.cpp each tool's settings.
class Sandbox {
public:
    Sandbox(App& app, Notices& notices, Document& document, Picture& picture)
        : app_(app),
          notices_(notices),
          document_(document),
          picture_(picture),
          screenshots_(notices),
          photo_(app, notices, picture, screenshots_) {}

    /// Returns when the document is done, or wants the scan viewer. It may then be run again.
    Result<> run();

    /// About the aspect ratio that the panels leave to the picture, for use before they are laid out.
    [[nodiscard]] static double picture_aspect(int width, int height);

private:
    enum class RightPanel : uint8_t { kNone, kHelp, kTimings };

    Result<> frame();
    /// A frame with no world, which shows only the document's dialogs.
    Result<> start_frame();
    /// A frame that shows the map in place of the world.
    Result<> map_frame();
    void adapt_to_world();
    void steer();
    void use_tool(bool ticked);
    void use_brush(bool ticked);
    GpuImage draw();
    void set_title();
    [[nodiscard]] LiveWorld& live() const { return document_.live(); }
    [[nodiscard]] bool editable() const { return !live().replays() && !document_.only_functions(); }
    [[nodiscard]] Ray pointed() const;
    [[nodiscard]] bool points_at_picture() const;
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] bool walking() const;
    [[nodiscard]] Mirror middle_mirror(int axis) const;
    [[nodiscard]] std::optional<BrushPreview> preview();
    void choose(Tool tool);
    void toggle_walking();
    void toggle_map();
    void toggle(RightPanel panel) { right_panel_ = right_panel_ == panel ? RightPanel::kNone : panel; }
    void report(const Result<>& edit) { notices_.check(Topic::kEdit, edit); }

    Action& add(std::string_view group, std::string label, std::optional<Shortcut> shortcut,
                std::function<void()> run);
    void list_actions();
    void list_tool_actions();
    void list_file_actions();
    void list_edit_actions();
    void list_selection_actions();
    void list_view_actions();
    void list_world_actions();
    void escape();
    void show_menus();
    void show_hour();

    void show_panels();
    void show_tool_bar();
    void show_photo_bar();
    void show_status();
    void show_guides();
    void show_timings();
    void show_help();

    void show_tool_panel();
    void show_cell_size();
    void show_brush_shape();
    void show_loose_materials();
    void show_drawing_panel();
    void show_mirror();
    void show_palettes();
    void show_pick_panel();
    void show_selection_panel();

    App& app_;
    Notices& notices_;
    Document& document_;
    Picture& picture_;
    Screenshots screenshots_;
    Photo photo_;
    FrameProfiler profiler_;
    Brush brush_;
    Modeler modeler_;
    MaterialId new_material_ = kWood;  ///< What the cells of the brush's color are to become.
    std::optional<Miniature> map_;
    uint64_t world_number_ = 0;  ///< Of the world that the tools are set up for.
    bool edits_model_ = false;

    Frame frame_;
    Rect area_{0, 0, 1, 1};        ///< Of the picture.
    std::vector<Action> actions_;  ///< This frame's.

    std::optional<Key> camera_button_;  ///< The mouse button that is dragging the camera.
    bool recorded_ = false;             ///< In the last frame.
    bool wants_stroke_ = false;         ///< The button is held, and its stroke has yet to begin.
    bool wants_screenshot_ = false;
    bool shows_panels_ = true;
    RightPanel right_panel_ = RightPanel::kNone;
};

}  // namespace scree::sandbox
