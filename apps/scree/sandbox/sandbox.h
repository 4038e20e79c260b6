#pragma once

#include <scree/app.h>

#include "sandbox/document.h"
#include "sandbox/frame_profiler.h"
#include "sandbox/picture.h"
#include "sandbox/screenshots.h"
#include "sandbox/tools/brush.h"
#include "sandbox/ui/miniature.h"
#include "sandbox/ui/notices.h"

namespace scree::sandbox {

/// The sandbox's main loop. sandbox.cpp has the order of a frame and the pointer input, and ui/controls.cpp
/// the keys and panels.
class Sandbox {
public:
    Sandbox(App& app, Notices& notices, Document& document, Picture& picture)
        : app_(app), notices_(notices), document_(document), picture_(picture), screenshots_(notices) {}

    /// Returns when the user closes the window.
    Result<> run();

private:
    Result<> frame();
    void steer();
    void use_brush(bool ticked);
    GpuImage draw();
    void set_title();
    [[nodiscard]] Ray pointed() const;
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] bool walking() const;
    void toggle_walking();
    void toggle_map();
    /// A frame that shows the map in place of the world.
    Result<> map_frame();
    [[nodiscard]] std::optional<BrushPreview> preview();

    void handle_shortcuts();
    void handle_keys();
    void handle_view_keys();
    void handle_method_keys();
    void show_panels();
    void show_toolbar();
    void show_cameras();
    void show_methods();
    void show_light();
    void show_cell_size();
    void show_brush_bar();
    void show_timings();
    void show_help();

    App& app_;
    Notices& notices_;
    Document& document_;
    Picture& picture_;
    Screenshots screenshots_;
    FrameProfiler profiler_;
    Brush brush_;
    Frame frame_;
    std::optional<Miniature> map_;
    double aperture_ = 0;  ///< The aperture for photos.
    double exposure_ = 0;

    std::optional<Key> camera_button_;  ///< The mouse button that is dragging the camera.
    bool recorded_ = false;             ///< In the last frame.
    bool wants_stroke_ = false;         ///< The button is held, and its stroke has yet to begin.
    bool wants_screenshot_ = false;
    bool has_drawn_stroke_ = false;
    bool shows_panels_ = true;
    bool shows_help_ = false;
    bool shows_timings_ = false;
};

}  // namespace scree::sandbox
