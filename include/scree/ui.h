// Module: app
// Text and controls over the picture. Part of the target scree::app.
#pragma once

#include <scree/cell.h>
#include <scree/input.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct ImDrawList;

namespace scree {

/// A rectangle, in the window's pixels unless stated otherwise. `x` and `y` are its top left corner.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    [[nodiscard]] constexpr bool contains(Point point) const {
        return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
    }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The side of the window that a bar or a side panel is docked to.
enum class Dock : uint8_t { kLeft, kRight, kTop, kBottom };

/// Where in Ui::free_area a panel sits.
enum class Anchor : uint8_t {
    // clang-format off
    kTopLeft, kTop, kTopRight,
    kLeft, kCenter, kRight,
    kBottomLeft, kBottom, kBottomRight,
    // clang-format on
};

struct PanelDesc {
    Anchor anchor = Anchor::kTopLeft;  ///< Panels with one anchor stack, away from their edge.
    bool interactive = true;           ///< If not, clicks pass through it.
    bool background = true;
};

enum class TextStyle : uint8_t { kPlain, kDim, kAccent, kError, kHeading };

struct ButtonDesc {
    bool selected = false;
    bool enabled = true;
    std::string_view key;       ///< Shown beside the label, as a reminder. The caller handles the key.
    std::string_view hint;      ///< Shown while the pointer rests on the button.
    std::optional<Rgb> swatch;  ///< Shown before the label.
};

struct MenuItemDesc {
    std::string_view key;  ///< Shown beside the label, as a reminder. The caller handles the key.
    bool checked = false;
    bool enabled = true;
};

/// An image on the device, from App::load_image. Copies share it. It may be dropped at any time, even in a
/// frame that shows it, or after its App.
struct UiImage {
    struct Texels;
    std::shared_ptr<const Texels> texels;  ///< Null in an empty image.
};

struct CanvasDesc {
    UiImage image;  ///< Stretched over `extent`. It may be empty.
    /// The image's place in the canvas's own coordinates, such as millimeters, with y downward.
    Rect extent{0, 0, 1, 1};
    /// What to show, in those coordinates. It is centered and fitted without distortion. If unset, `extent`.
    std::optional<Rect> view;
};

/// What the pointer did on a canvas in this frame, in the canvas's own coordinates.
struct CanvasInput {
    std::optional<Point> pointer;  ///< Set while it is over the canvas, or in a drag that began there.
    std::optional<Key> button;     ///< The mouse button of a drag, from its press to its release inclusive.
    bool pressed = false;
    bool released = false;
    Point drag;  ///< How far the pointer moved with `button` held.
    double wheel = 0;
};

/// Draws lines and text, clipped to its area. Places are in its own coordinates, and thicknesses in pixels
/// before the display's scaling. It is valid only in the callback that receives it.
class Canvas {
public:
    void line(Point from, Point to, Rgb color, double thickness = 1, double opacity = 1);
    void dot(Point center, Rgb color, double radius = 3);
    /// One line of text, with a shadow. Its `anchor` point is at `at`.
    void text(Point at, std::string_view text, Rgb color, Anchor anchor = Anchor::kTopLeft);

    /// All that its area shows, in its own coordinates.
    [[nodiscard]] Rect visible() const { return visible_; }
    [[nodiscard]] double pixels_per_unit() const { return area_.width / visible_.width; }

private:
    friend class Ui;
    Canvas(ImDrawList* list, const Rect& area, const Rect& visible)
        : list_(list), area_(area), visible_(visible) {}
    [[nodiscard]] Point to_pixels(Point point) const;

    ImDrawList* list_;
    Rect area_;
    Rect visible_;
};

/// An immediate-mode interface: between App::next_frame and App::show, describe all that should be seen.
/// Text is UTF-8 and is shown as it is. Controls go inside a panel or a dialog.
class Ui {
public:
    using Content = std::function<void()>;

    // Docked parts tile the window. Each takes a strip of free_area, in the order of the calls, so none
    // overlaps another. Describe them before any panel.

    /// The bar at the top. Its content is menus.
    void menu_bar(const Content& content);
    /// A menu in the bar, or a submenu. `content` is called while it is open.
    void menu(std::string_view label, const Content& content);
    /// Whether it was chosen.
    bool menu_item(std::string_view label, const MenuItemDesc& desc = {});
    /// A compact row at the top, which wraps if the window is too narrow.
    void tool_bar(std::string_view name, const Content& content);
    /// One line at the bottom. `left` is shortened if both do not fit.
    void status_bar(std::string_view left, std::string_view right = {});
    /// A column of controls, which scrolls if it must. `size_in_lines` is its width, or its height at the top
    /// or bottom; it gets at most half of the free area. Its controls fill its width.
    void side_panel(std::string_view name, Dock dock, double size_in_lines, const Content& content);
    /// Takes a strip for the caller's own use, such as for canvases.
    Rect reserve(Dock dock, double pixels);
    /// What the docked parts have left so far, for the picture. At least one pixel wide and high.
    [[nodiscard]] Rect free_area() const;
    /// The height of a line of text in pixels, which follows the display's scale.
    [[nodiscard]] double line_height() const;

    /// Fills `area` with an image on black, and with what `draw` adds. It takes the pointer.
    CanvasInput canvas(std::string_view name, const Rect& area, const CanvasDesc& desc,
                       const std::function<void(Canvas&)>& draw = {});
    /// Draws over the picture and under all panels, in the window's pixels. Clicks pass through it.
    void annotate(const Rect& area, const std::function<void(Canvas&)>& draw);

    /// A box that fits its content. `name` is not shown; it tells panels apart.
    void panel(std::string_view name, const PanelDesc& desc, const Content& content);
    /// A box in the middle. While it is shown, the rest is dimmed and takes no input.
    void dialog(std::string_view title, const Content& content);
    /// The same with a fixed width, which its controls fill. It is narrower if the window is.
    void dialog(std::string_view title, double width_in_lines, const Content& content);
    /// Lays out `content` from left to right, wrapping at the width that is available.
    void row(const Content& content);
    /// The same, but its buttons are equally wide, and `columns` of them fill a line.
    void grid(int columns, const Content& content);
    /// Two columns, of which the first has `share` of the width. For a side panel or a dialog of fixed width.
    void split(double share, const Content& first, const Content& second);
    /// A line between groups, in a row or a column.
    void separator();

    /// Long lines wrap.
    void text(std::string_view text, TextStyle style = TextStyle::kPlain);
    /// Exactly one line, even if `text` is empty. If it is too long, its middle is left out, and a tooltip
    /// shows all of it.
    void label(std::string_view text, TextStyle style = TextStyle::kPlain);
    /// Aligned columns. The first is in `first_style`.
    void table(const std::vector<std::vector<std::string>>& rows, TextStyle first_style = TextStyle::kDim);
    /// A gauge, such as of health, with `label` after it. `share` is clamped to the range from 0 to 1.
    void bar(std::string_view label, double share, Rgb color);
    /// Keeps the image's aspect ratio, and blends by its alpha. An empty image, or another App's, is not
    /// shown.
    void image(const UiImage& image, double height_in_lines);

    /// Whether it was clicked. A control's label must be unique in its panel.
    bool button(std::string_view label, const ButtonDesc& desc = {});
    /// A button with `image` above its label, stretched to `aspect`, which is width over height. In a grid it
    /// fills a column.
    bool image_button(std::string_view label, const UiImage& image, double aspect);
    /// These return whether the user changed `value`.
    bool slider(std::string_view label, int& value, int min, int max);
    bool slider(std::string_view label, double& value, double min, double max);
    /// A wide slider under a histogram, whose `counts` are of equal steps from `min` to `max`. The bars are
    /// on a logarithmic scale, and those above `value` stand out.
    bool histogram_slider(std::string_view label, double& value, double min, double max,
                          std::span<const uint64_t> counts);
    /// A slider with two ends, under its label and values. `low` stays at or below `high`. With `counts`, it
    /// has a histogram as histogram_slider does.
    bool range_slider(std::string_view label, double& low, double& high, double min, double max,
                      std::span<const uint64_t> counts = {});
    bool color(std::string_view label, Rgb& value);
    bool check_box(std::string_view label, bool& value, std::string_view hint = {});
    bool drop_down(std::string_view label, size_t& chosen, std::span<const std::string> items);
    /// A number to type after a click on it. It changes with each key, and stays from `min` to `max`.
    bool number_field(std::string_view label, double& value, double min, double max);
    /// A list that scrolls, and fills the width. Returns the item that was clicked.
    std::optional<size_t> list(std::string_view name, std::span<const std::string> items,
                               std::optional<size_t> selected, double height_in_lines);
    /// Small squares of color, in as many rows as they need. Returns the one that was clicked.
    std::optional<size_t> swatches(std::string_view name, std::span<const Rgb> colors,
                                   std::optional<size_t> selected);
    /// Keeps the keyboard for as long as no other control is in use. Returns whether Enter was pressed.
    bool text_field(std::string_view name, std::string& value);

    void set_clipboard(std::string_view text);

    /// Whether this frame's clicks and wheel, or its keys, are meant for the interface and not the game.
    [[nodiscard]] bool wants_pointer() const;
    [[nodiscard]] bool wants_keys() const;

    /// For Scree's own modules.
    struct State;
    explicit Ui(State& state) : state_(&state) {}

private:
    State* state_;
};

}  // namespace scree
