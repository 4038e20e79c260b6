#include <imgui.h>
#include <imgui_stdlib.h>
#include <scree/ui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/image_painter.h"
#include "app/theme.h"
#include "app/ui_items.h"

namespace scree {
namespace {

using namespace app;

// Lengths in lines of text, which follow the display's scale.
constexpr float kTextWidth = 36;
constexpr float kBarWidth = 10;
constexpr double kMaxImageHeight = 1000;

constexpr int kFramesToFocus = 4;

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

}  // namespace

void Ui::State::begin_frame(const Input& frame_input) {
    input = &frame_input;
    stacked = {};
    areas.clear();
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    free_area = {0, 0, window.x, window.y};
    if (painter != nullptr) painter->begin_frame();
    line_height = ImGui::GetFontSize();
    // The picture goes under all else, but is known only at the end of the frame.
    const ImDrawCallback draw_picture = [](const ImDrawList*, const ImDrawCmd* command) {
        const State& state = *static_cast<const State*>(command->UserCallbackData);
        if (state.painter != nullptr) state.painter->record_picture();
    };
    background = ImGui::GetBackgroundDrawList();
    background->AddCallback(draw_picture, this);
    background->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
    settling = false;
    if (!has_text_field) frames_unfocused = 0;
    had_dialog = std::exchange(has_dialog, false);
    wants_pointer = had_dialog || ImGui::GetIO().WantCaptureMouse;
    wants_keys = has_text_field || has_menu || had_dialog || ImGui::GetIO().WantTextInput;
    has_text_field = false;
    has_menu = false;
}

bool Ui::State::covers(Point point) const {
    if (has_dialog || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return true;
    return std::ranges::any_of(areas, [&](const auto& area) {
        const auto& [low, high] = area;
        return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
    });
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs the App's Dear ImGui context.
void Ui::set_clipboard(std::string_view text) { ImGui::SetClipboardText(std::string(text).c_str()); }

bool Ui::wants_pointer() const { return state_->wants_pointer; }
bool Ui::wants_keys() const { return state_->wants_keys; }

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
    const float wrap = state_->fills ? state_->room : std::min(lines(kTextWidth), state_->room);
    if (style == TextStyle::kHeading) ImGui::PushFont(state_->heading_font);
    place(*state_, width_of(text, wrap));
    if (state_->in_row) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
    write(text, style);
    ImGui::PopTextWrapPos();
    if (style == TextStyle::kHeading) ImGui::PopFont();
}

void Ui::label(std::string_view text, TextStyle style) {
    const float used = state_->in_row && state_->row_started
                           ? ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + 1 - state_->indent
                           : 0;
    const std::string shown = elided(text, state_->room - used);
    place(*state_, width_of(shown));
    if (state_->in_row) ImGui::AlignTextToFramePadding();
    write(shown, style);
    if (shown != text) show_hint(text);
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
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (ImGui::IsItemVisible()) state_->painter->paint(image, {corner.x, corner.y, width, height});
}

bool Ui::button(std::string_view label, const ButtonDesc& desc) {
    const float needed = 2 * ImGui::GetStyle().FramePadding.x + (desc.swatch ? lines(1.4F) : 0) +
                         width_of(label) + (desc.key.empty() ? 0 : lines(0.45F) + width_of(desc.key));
    const float width = std::max(needed, state_->button_width);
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
    show_hint(desc.hint);
    return clicked;
}

bool Ui::image_button(std::string_view label, const UiImage& image, double aspect) {
    const float width = state_->button_width > 0 ? state_->button_width : lines(kBarWidth);
    const float inset = lines(0.2F);
    const float height = aspect > 0 ? std::round((width - 2 * inset) / static_cast<float>(aspect)) : 0;
    place(*state_, width);
    const bool clicked = ImGui::Button(hidden(label).c_str(), {width, height + lines(1) + 3 * inset});
    const ImVec2 corner{ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMin().y + inset};
    if (image.texels && state_->painter != nullptr && ImGui::IsItemVisible())
        state_->painter->paint(image, {corner.x, corner.y, width - 2 * inset, height});
    ImGui::GetWindowDrawList()->AddText({corner.x + inset, corner.y + height + inset},
                                        ImGui::GetColorU32(kTextColor),
                                        elided(label, width - 4 * inset).c_str());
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
    const float width =
        std::max(std::min(lines(kFieldWidth), state_->room - label_width), lines(kSliderWidth));
    place(*state_, label_width + width);
    ImGui::BeginGroup();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + label_width);
    ImGui::Dummy({width, lines(kHistogramHeight)});
    draw_bars(counts, (value - min) / (max - min), 1);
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
    const float width = state_->fills ? state_->room : std::min(lines(kFieldWidth), state_->room);
    place(*state_, width);
    state_->has_text_field = true;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(hidden(name).c_str(), &value, ImGuiInputTextFlags_AutoSelectAll);
    state_->frames_unfocused = ImGui::IsItemActive() ? 0 : state_->frames_unfocused + 1;
    if (state_->frames_unfocused > 0 && state_->frames_unfocused <= kFramesToFocus) state_->settling = true;
    // A request for the focus may still be under way, and would take the next click from another control.
    if (ImGui::IsItemActivated()) state_->settling = true;
    return state_->input->pressed(Key::kEnter);
}

}  // namespace scree
