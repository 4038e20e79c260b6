#pragma once

#include <scree/input.h>
#include <scree/ui.h>

#include <array>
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

    const Input* input = nullptr;
    app::ImagePainter* painter = nullptr;  ///< Null until an image is loaded.
    ImFont* heading_font = nullptr;
    std::array<float, 9> stacked{};              ///< The height that this frame's panels take at each anchor.
    int tables = 0;                              ///< In this panel so far.
    std::vector<std::pair<Point, Point>> areas;  ///< The corners of this frame's interactive panels.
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
