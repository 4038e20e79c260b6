#pragma once

#include <scree/input.h>
#include <scree/ui.h>

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

struct ImFont;

namespace scree {
namespace app {
class ImagePainter;
}

struct Ui::State {
    void begin_frame(const Input& frame_input);
    /// Whether a click there would go to the interface, as it was last described.
    [[nodiscard]] bool covers(Point point) const;

    /// Call it in a Dear ImGui window, before its content. A `fixed` one does not grow with its content.
    void begin_content(bool fixed);
    /// Notes that clicks on the current Dear ImGui window are for the interface.
    void cover_window();
    /// Call it in an open menu or drop-down list.
    void in_popup();

    const Input* input = nullptr;
    app::ImagePainter* painter = nullptr;  ///< Null until an image is loaded.
    ImFont* heading_font = nullptr;
    std::array<float, 9> stacked{};              ///< The height that this frame's panels take at each anchor.
    int tables = 0;                              ///< In this panel so far.
    std::vector<std::pair<Point, Point>> areas;  ///< The corners of this frame's interactive panels.
    ImDrawList* background = nullptr;            ///< Over the picture, and under all panels.
    float line_height = 0;
    Rect free_area;
    std::set<std::string, std::less<>> scrolling_panels;  ///< The side panels whose content is too high.
    float room = 0;               ///< The widest that content can be in the current panel or column.
    float indent = 0;             ///< Where that content starts, in the window's pixels.
    bool fills = false;           ///< The current panel has a fixed width, which its controls fill.
    float button_width = 0;       ///< Of every button, in a grid.
    bool has_menu = false;        ///< A menu or a drop-down list is open.
    bool drags_high_end = false;  ///< Of the range slider that is being dragged.
    std::string dragged_canvas;   ///< The name of the canvas on which `canvas_button` went down, or empty.
    Key canvas_button = Key::kMouseLeft;
    bool in_row = false;
    bool row_started = false;
    bool has_dialog = false;
    bool had_dialog = false;  ///< In the frame before.
    bool has_text_field = false;
    int frames_unfocused = 0;  ///< For how long a text field has been asking for the keyboard.
    /// Dear ImGui takes a few frames to show a dialog and focus its field. Input waits meanwhile, so that
    /// what is typed ahead reaches the right place.
    bool settling = false;
    bool wants_pointer = false;
    bool wants_keys = false;
};

}  // namespace scree
