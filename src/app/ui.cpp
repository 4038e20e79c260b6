#include <imgui.h>
#include <imgui_stdlib.h>
#include <scree/ui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/image_painter.h"
#include "app/theme.h"
#include "app/ui_state.h"

namespace scree {
namespace {

using namespace app;

// Lengths in lines of text, which follow the display's scale.
constexpr float kMargin = 0.7F;
constexpr float kTextWidth = 36;
constexpr float kFieldWidth = 30;
constexpr float kSliderWidth = 8;
constexpr float kBarWidth = 10;
constexpr double kMaxImageHeight = 1000;
constexpr float kHistogramHeight = 3;

constexpr int kFramesToFocus = 4;

constexpr ImGuiWindowFlags kBox = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                  ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                  ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

float lines(float count) { return std::round(count * ImGui::GetFontSize()); }

// The widest that a panel's content can be.
float room() {
    return ImGui::GetIO().DisplaySize.x - 2 * (lines(kMargin) + ImGui::GetStyle().WindowPadding.x);
}

float width_of(std::string_view text, float wrap = -1) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap).x;
}

ImU32 color_of(TextStyle style) {
    if (style == TextStyle::kDim) return kDimColor;
    if (style == TextStyle::kAccent) return kAccentColor;
    return style == TextStyle::kError ? kErrorColor : kTextColor;
}

void write(std::string_view text, TextStyle style) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(style));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

// A name that Dear ImGui does not draw.
std::string hidden(std::string_view name) { return "##" + std::string(name); }

// In a row, puts the next item beside the last if it fits.
void place(Ui::State& state, float width) {
    if (!state.in_row || !std::exchange(state.row_started, true)) return;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float used = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x - style.WindowPadding.x;
    if (used + style.ItemSpacing.x + width <= room()) ImGui::SameLine();
}

// Draws a control's label, and leaves the cursor beside it.
void begin_labelled(Ui::State& state, std::string_view label, float width) {
    place(state, width_of(label) + ImGui::GetStyle().ItemSpacing.x + width);
    ImGui::AlignTextToFramePadding();
    write(label, TextStyle::kDim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
}

void draw_button_face(std::string_view label, const ButtonDesc& desc) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImVec2 at{ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y};
    if (desc.swatch) {
        const ImVec2 end{at.x + lines(1), at.y + lines(1)};
        canvas.AddRectFilled(
            at, end, ImGui::GetColorU32(IM_COL32(desc.swatch->r, desc.swatch->g, desc.swatch->b, 255)),
            lines(0.25F));
        canvas.AddRect(at, end, IM_COL32(0, 0, 0, 110), lines(0.25F));
        at.x += lines(1.4F);
    }
    const auto put = [&](std::string_view text, ImU32 color) {
        canvas.AddText(at, ImGui::GetColorU32(color), std::string(text).c_str());
        at.x += width_of(text) + lines(0.45F);
    };
    put(label, desc.selected ? kOnAccentColor : kTextColor);
    put(desc.key, desc.selected ? IM_COL32(110, 80, 30, 255) : IM_COL32(138, 146, 160, 255));
}

void draw_bars(std::span<const uint64_t> counts, double marked_share) {
    if (counts.empty()) return;
    const double tallest = std::log1p(static_cast<double>(std::max<uint64_t>(std::ranges::max(counts), 1)));
    // A slider's knob stops short of its ends by half of its width and a little more.
    const float inset = ImGui::GetStyle().GrabMinSize / 2 + 2;
    const ImVec2 foot{ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMax().y};
    const ImVec2 size{ImGui::GetItemRectSize().x - 2 * inset, ImGui::GetItemRectSize().y};
    const auto bars = static_cast<float>(counts.size());
    for (size_t bar = 0; bar < counts.size(); ++bar) {
        const auto height = static_cast<float>(std::log1p(static_cast<double>(counts[bar])) / tallest);
        const float left = static_cast<float>(bar) / bars;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {foot.x + left * size.x, foot.y - height * size.y}, {foot.x + (left + 1 / bars) * size.x, foot.y},
            ImGui::GetColorU32(left + 0.5 / bars > marked_share ? kAccentColor : kDimColor));
    }
}

}  // namespace

void Ui::State::begin_frame(const Input& frame_input) {
    input = &frame_input;
    stacked = {};
    areas.clear();
    if (painter != nullptr) painter->begin_frame();
    settling = false;
    if (!has_text_field) frames_unfocused = 0;
    had_dialog = std::exchange(has_dialog, false);
    wants_pointer = had_dialog || ImGui::GetIO().WantCaptureMouse;
    wants_keys = std::exchange(has_text_field, false) || had_dialog || ImGui::GetIO().WantTextInput;
}

bool Ui::State::covers(Point point) const {
    if (has_dialog || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return true;
    return std::ranges::any_of(areas, [&](const auto& area) {
        const auto& [low, high] = area;
        return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
    });
}

bool Ui::wants_pointer() const { return state_->wants_pointer; }
bool Ui::wants_keys() const { return state_->wants_keys; }

void Ui::panel(std::string_view name, const PanelDesc& desc, const Content& content) {
    const auto anchor = std::div(static_cast<int>(desc.anchor), 3);
    const ImVec2 pivot{static_cast<float>(anchor.rem) / 2, static_cast<float>(anchor.quot) / 2};
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float margin = lines(kMargin);
    float& stacked = state_->stacked[static_cast<size_t>(desc.anchor)];
    ImGui::SetNextWindowPos({margin + pivot.x * (window.x - 2 * margin),
                             margin + pivot.y * (window.y - 2 * margin) + (pivot.y < 1 ? stacked : -stacked)},
                            ImGuiCond_Always, pivot);
    ImGuiWindowFlags flags = kBox | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar;
    if (!desc.interactive || state_->had_dialog) flags |= ImGuiWindowFlags_NoInputs;
    if (!desc.background) flags |= ImGuiWindowFlags_NoBackground;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, state_->had_dialog ? 0.35F : 1);
    ImGui::Begin(hidden(name).c_str(), nullptr, flags);
    state_->tables = 0;
    content();
    if (desc.interactive) {
        const ImVec2 at = ImGui::GetWindowPos();
        const ImVec2 size = ImGui::GetWindowSize();
        state_->areas.emplace_back(Point{at.x, at.y}, Point{at.x + size.x, at.y + size.y});
    }
    stacked += ImGui::GetWindowHeight() + ImGui::GetStyle().ItemSpacing.y;
    ImGui::End();
    ImGui::PopStyleVar();
}

void Ui::dialog(std::string_view title, const Content& content) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    state_->has_dialog = true;
    state_->settling = state_->input->any_pressed();
    state_->tables = 0;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, window, kVeilColor);
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowBgAlpha(0.98F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{lines(1.25F), lines(1)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{lines(0.5F), lines(0.7F)});
    ImGui::Begin(hidden(title).c_str(), nullptr, kBox);
    text(title, TextStyle::kHeading);
    content();
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void Ui::row(const Content& content) {
    state_->in_row = true;
    state_->row_started = false;
    content();
    state_->in_row = false;
}

void Ui::separator() {
    if (!state_->in_row) {
        ImGui::Separator();
        return;
    }
    place(*state_, lines(0.5F));
    ImGui::Dummy({lines(0.5F), ImGui::GetFrameHeight()});
    const float x = std::floor((ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2);
    ImGui::GetWindowDrawList()->AddLine({x, ImGui::GetItemRectMin().y + lines(0.25F)},
                                        {x, ImGui::GetItemRectMax().y - lines(0.25F)},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
}

void Ui::text(std::string_view text, TextStyle style) {
    const float wrap = std::min(lines(kTextWidth), room());
    if (style == TextStyle::kHeading) ImGui::PushFont(state_->heading_font);
    place(*state_, width_of(text, wrap));
    if (state_->in_row) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
    write(text, style);
    ImGui::PopTextWrapPos();
    if (style == TextStyle::kHeading) ImGui::PopFont();
}

void Ui::table(const std::vector<std::vector<std::string>>& rows, TextStyle first_style) {
    size_t columns = 0;
    for (const auto& cells : rows) columns = std::max(columns, cells.size());
    const std::string name = hidden(std::to_string(state_->tables++));
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoHostExtendX;
    if (columns == 0 || !ImGui::BeginTable(name.c_str(), static_cast<int>(columns), kFlags)) return;
    for (const auto& cells : rows) {
        ImGui::TableNextRow();
        for (const std::string& cell : cells) {
            ImGui::TableNextColumn();
            write(cell, &cell == cells.data() ? first_style : TextStyle::kPlain);
        }
    }
    ImGui::EndTable();
}

void Ui::bar(std::string_view label, double share, Rgb color) {
    place(*state_, lines(kBarWidth) + ImGui::GetStyle().ItemSpacing.x + width_of(label));
    ImGui::BeginGroup();
    // In a row, the bar is level with the text of its neighbors.
    if (state_->in_row) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, IM_COL32(color.r, color.g, color.b, 255));
    ImGui::ProgressBar(share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0, {lines(kBarWidth), lines(1)},
                       "");
    ImGui::PopStyleColor();
    if (!label.empty()) {
        const ImVec2 at{ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x,
                        ImGui::GetItemRectMin().y};
        ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(kTextColor), std::string(label).c_str());
        ImGui::SameLine();
        ImGui::Dummy({width_of(label), 0});
    }
    ImGui::EndGroup();
}

void Ui::image(const UiImage& image, double height_in_lines) {
    if (!image.texels || state_->painter == nullptr || !(height_in_lines > 0)) return;
    const float height =
        std::max(lines(static_cast<float>(std::min(height_in_lines, kMaxImageHeight))), 1.0F);
    const float aspect = static_cast<float>(image.texels->width) / static_cast<float>(image.texels->height);
    const float width = std::max(std::round(height * aspect), 1.0F);
    place(*state_, width);
    ImGui::Dummy({width, height});
    state_->painter->paint(image);
}

bool Ui::button(std::string_view label, const ButtonDesc& desc) {
    const float width = 2 * ImGui::GetStyle().FramePadding.x + (desc.swatch ? lines(1.4F) : 0) +
                        width_of(label) + (desc.key.empty() ? 0 : lines(0.45F) + width_of(desc.key));
    place(*state_, width);
    ImGui::BeginDisabled(!desc.enabled);
    if (desc.selected) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, kAccentColor);
        }
    }
    const bool clicked = ImGui::Button(hidden(label).c_str(), {width, ImGui::GetFrameHeight()});
    if (desc.selected) ImGui::PopStyleColor(3);
    draw_button_face(label, desc);
    ImGui::EndDisabled();
    if (!desc.hint.empty() && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(desc.hint).c_str());
    return clicked;
}

bool Ui::slider(std::string_view label, int& value, int min, int max) {
    begin_labelled(*state_, label, lines(kSliderWidth));
    return ImGui::SliderInt(hidden(label).c_str(), &value, min, max, "%d", ImGuiSliderFlags_NoInput);
}

bool Ui::slider(std::string_view label, double& value, double min, double max) {
    begin_labelled(*state_, label, lines(kSliderWidth));
    return ImGui::SliderScalar(hidden(label).c_str(), ImGuiDataType_Double, &value, &min, &max, "%.2f",
                               ImGuiSliderFlags_NoInput);
}

bool Ui::histogram_slider(std::string_view label, double& value, double min, double max,
                          std::span<const uint64_t> counts) {
    const float label_width = width_of(label) + ImGui::GetStyle().ItemSpacing.x;
    const float width = std::max(std::min(lines(kFieldWidth), room() - label_width), lines(kSliderWidth));
    place(*state_, label_width + width);
    ImGui::BeginGroup();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + label_width);
    ImGui::Dummy({width, lines(kHistogramHeight)});
    draw_bars(counts, (value - min) / (max - min));
    ImGui::AlignTextToFramePadding();
    write(label, TextStyle::kDim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::SliderScalar(hidden(label).c_str(), ImGuiDataType_Double, &value, &min, &max, "%g",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::EndGroup();
    return changed;
}

bool Ui::color(std::string_view label, Rgb& value) {
    begin_labelled(*state_, label, ImGui::GetFrameHeight());
    const auto to_float = [](uint8_t byte) { return static_cast<float>(byte) / 255; };
    const auto to_byte = [](float part) { return static_cast<uint8_t>(std::lround(part * 255)); };
    std::array parts{to_float(value.r), to_float(value.g), to_float(value.b)};
    constexpr ImGuiColorEditFlags kFlags = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions |
                                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop;
    if (!ImGui::ColorEdit3(hidden(label).c_str(), parts.data(), kFlags)) return false;
    value = {to_byte(parts[0]), to_byte(parts[1]), to_byte(parts[2])};
    return true;
}

bool Ui::text_field(std::string_view name, std::string& value) {
    const float width = std::min(lines(kFieldWidth), room());
    place(*state_, width);
    state_->has_text_field = true;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(hidden(name).c_str(), &value, ImGuiInputTextFlags_AutoSelectAll);
    state_->frames_unfocused = ImGui::IsItemActive() ? 0 : state_->frames_unfocused + 1;
    if (state_->frames_unfocused > 0 && state_->frames_unfocused <= kFramesToFocus) state_->settling = true;
    return state_->input->pressed(Key::kEnter);
}

}  // namespace scree
