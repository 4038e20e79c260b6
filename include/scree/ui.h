// Module: app
// Text and controls over the picture. Part of the target scree::app.
#pragma once

#include <scree/cell.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// Where in the window a panel sits.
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

/// An image on the device, from App::load_image. Copies share it. It may be dropped at any time, even in a
/// frame that shows it, or after its App.
struct UiImage {
    struct Texels;
    std::shared_ptr<const Texels> texels;  ///< Null in an empty image.
};

/// An immediate-mode interface: between App::next_frame and App::show, describe all that should be seen.
/// Text is UTF-8 and is shown as it is. Controls go inside a panel or a dialog.
class Ui {
public:
    using Content = std::function<void()>;

    /// A box that fits its content. `name` is not shown; it tells panels apart.
    void panel(std::string_view name, const PanelDesc& desc, const Content& content);
    /// A box in the middle. While it is shown, the rest is dimmed and takes no input.
    void dialog(std::string_view title, const Content& content);
    /// Lays out `content` from left to right, wrapping at the window's width.
    void row(const Content& content);
    /// A line between groups, in a row or a column.
    void separator();

    /// Long lines wrap.
    void text(std::string_view text, TextStyle style = TextStyle::kPlain);
    /// Aligned columns. The first is in `first_style`.
    void table(const std::vector<std::vector<std::string>>& rows, TextStyle first_style = TextStyle::kDim);
    /// A gauge, such as of health, with `label` after it. `share` is clamped to the range from 0 to 1.
    void bar(std::string_view label, double share, Rgb color);
    /// Keeps the image's aspect ratio, and blends by its alpha. An empty image, or another App's, is not
    /// shown.
    void image(const UiImage& image, double height_in_lines);

    /// Whether it was clicked. A control's label must be unique in its panel.
    bool button(std::string_view label, const ButtonDesc& desc = {});
    /// These return whether the user changed `value`.
    bool slider(std::string_view label, int& value, int min, int max);
    bool slider(std::string_view label, double& value, double min, double max);
    /// A wide slider under a histogram, whose `counts` are of equal steps from `min` to `max`. The bars are
    /// on a logarithmic scale, and those above `value` stand out.
    bool histogram_slider(std::string_view label, double& value, double min, double max,
                          std::span<const uint64_t> counts);
    bool color(std::string_view label, Rgb& value);
    /// Keeps the keyboard for as long as no other control is in use. Returns whether Enter was pressed.
    bool text_field(std::string_view name, std::string& value);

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
