// Measuring, placing and drawing, shared by the parts of Ui.
#pragma once

#include <imgui.h>

#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "app/ui_state.h"

namespace scree::app {

// Lengths in lines of text, which follow the display's scale.
inline constexpr float kFieldWidth = 30;
inline constexpr float kSliderWidth = 8;
inline constexpr float kHistogramHeight = 3;

/// A window that the user can neither move nor resize.
inline constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                                 ImGuiWindowFlags_NoNav;

inline float lines(float count) { return std::round(count * ImGui::GetFontSize()); }
inline ImVec2 to_imgui(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
/// False also if a side is NaN.
inline bool has_area(const Rect& rect) { return rect.width > 0 && rect.height > 0; }
/// A name that Dear ImGui does not draw.
inline std::string hidden(std::string_view name) { return "##" + std::string(name); }

[[nodiscard]] float width_of(std::string_view text, float wrap = -1);
/// `text`, with as much of its middle replaced by an ellipsis as it takes to fit `width`.
[[nodiscard]] std::string elided(std::string_view text, float width);
void write(std::string_view text, TextStyle style);
/// Shows `hint` while the pointer is on the last item.
void show_hint(std::string_view hint);

/// In a row, puts the next item beside the last if it fits.
void place(Ui::State& state, float width);
/// Draws a control's label, and leaves the cursor beside it. The control fills a panel of fixed width.
void begin_labelled(Ui::State& state, std::string_view label, float width);
/// Draws a histogram over the last item. The bars between the two shares of its width stand out.
void draw_bars(std::span<const uint64_t> counts, double low_share, double high_share);

/// Begins an opaque window with square corners, under all panels. End it with end_tile.
void begin_tile(Ui::State& state, std::string_view name, ImU32 color, ImGuiWindowFlags flags);
void end_tile(Ui::State& state);
void set_next_window(const Rect& area);

}  // namespace scree::app
