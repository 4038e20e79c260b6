// The controls of Ui that choose among items, or a range or a number.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/theme.h"
#include "app/ui_items.h"

namespace scree {

using namespace app;

bool Ui::check_box(std::string_view label, bool& value, std::string_view hint) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 padding{style.FramePadding.x, state_->in_row ? style.FramePadding.y : lines(0.15F)};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    place(*state_, ImGui::GetFrameHeight() + style.ItemInnerSpacing.x + width_of(label));
    const bool changed = ImGui::Checkbox(std::string(label).c_str(), &value);
    ImGui::PopStyleVar();
    show_hint(hint);
    return changed;
}

bool Ui::drop_down(std::string_view label, size_t& chosen, std::span<const std::string> items) {
    begin_labelled(*state_, label, lines(kSliderWidth));
    const float text_room =
        ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().FramePadding.x;
    const std::string shown = chosen < items.size() ? elided(items[chosen], text_room) : "";
    if (!ImGui::BeginCombo(hidden(label).c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge)) return false;
    state_->in_popup();
    const size_t before = chosen;
    for (size_t i = 0; i < items.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(items[i].c_str(), i == before)) chosen = i;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen != before;
}

bool Ui::number_field(std::string_view label, double& value, double min, double max) {
    begin_labelled(*state_, label, lines(kSliderWidth / 2));
    double typed = value;
    if (!ImGui::InputDouble(hidden(label).c_str(), &typed, 0, 0, "%g") || !std::isfinite(typed)) return false;
    typed = std::clamp(typed, min, std::max(min, max));
    return std::exchange(value, typed) != typed;
}

bool Ui::range_slider(std::string_view label, double& low, double& high, double min, double max,
                      std::span<const uint64_t> counts) {
    const float width = state_->fills ? state_->room : std::min(lines(2 * kSliderWidth), state_->room);
    const auto share_of = [&](double value) {
        return max > min ? std::clamp((value - min) / (max - min), 0.0, 1.0) : 0;
    };
    place(*state_, width);
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, lines(0.15F)});
    const std::string values = fmt::format("{:.5g} to {:.5g}", low, high);
    const std::string name = elided(label, width - width_of(values) - lines(0.5F));
    write(name, TextStyle::kDim);
    ImGui::SameLine(0, width - width_of(name) - width_of(values));
    write(values, TextStyle::kPlain);
    if (!counts.empty()) {
        ImGui::Dummy({width, lines(kHistogramHeight)});
        draw_bars(counts, share_of(low), share_of(high));
    }
    ImGui::InvisibleButton(hidden(label).c_str(), {std::max(width, 1.0F), lines(1.1F)});

    const float knob = ImGui::GetStyle().GrabMinSize / 2 + 2;
    const float left = ImGui::GetItemRectMin().x + knob;
    const float length = std::max(width - 2 * knob, 1.0F);
    const std::pair before(low, high);
    if (ImGui::IsItemActive() && max > min) {
        const double share = std::clamp((ImGui::GetIO().MousePos.x - left) / length, 0.0F, 1.0F);
        // A drag keeps the end that was nearer at its start.
        if (ImGui::IsItemActivated()) {
            state_->drags_high_end = share > (share_of(low) + share_of(high)) / 2 || share_of(high) == 0;
        }
        const double value = std::lerp(min, max, share);
        if (state_->drags_high_end) {
            high = std::max(value, low);
        } else {
            low = std::min(value, high);
        }
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    const auto at = [&](double value) {
        return ImVec2{left + length * static_cast<float>(share_of(value)), y};
    };
    const ImU32 accent = ImGui::GetColorU32(kAccentColor);
    canvas.AddLine({left, y}, {left + length, y}, ImGui::GetColorU32(ImGuiCol_FrameBgHovered), lines(0.25F));
    canvas.AddLine(at(low), at(high), accent, lines(0.25F));
    for (const double end : {low, high}) canvas.AddCircleFilled(at(end), knob, accent);
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    return before != std::pair(low, high);
}

std::optional<size_t> Ui::list(std::string_view name, std::span<const std::string> items,
                               std::optional<size_t> selected, double height_in_lines) {
    const float width = state_->fills ? state_->room : std::min(lines(kFieldWidth), state_->room);
    place(*state_, width);
    std::optional<size_t> clicked;
    if (!ImGui::BeginListBox(hidden(name).c_str(), {width, lines(static_cast<float>(height_in_lines))}))
        return clicked;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{lines(0.4F), lines(0.35F)});
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(items.size()));
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            const auto index = static_cast<size_t>(row);
            const std::string shown = elided(items[index], ImGui::GetContentRegionAvail().x);
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(row);
            if (ImGui::Selectable("##item", selected == index)) clicked = index;
            ImGui::PopID();
            ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(kTextColor), shown.c_str());
            if (shown != items[index]) show_hint(items[index]);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndListBox();
    return clicked;
}

std::optional<size_t> Ui::swatches(std::string_view name, std::span<const Rgb> colors,
                                   std::optional<size_t> selected) {
    if (colors.empty()) return std::nullopt;
    const float width = state_->fills ? state_->room : std::min(lines(2 * kSliderWidth), state_->room);
    const auto columns = static_cast<size_t>(std::max(width / lines(1.4F), 1.0F));
    const size_t rows = (colors.size() + columns - 1) / columns;
    const float step = std::max(std::floor(width / static_cast<float>(columns)), 1.0F);
    const ImVec2 size{step * static_cast<float>(columns), step * static_cast<float>(rows)};
    place(*state_, size.x);
    const bool pressed = ImGui::InvisibleButton(hidden(name).c_str(), size);
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::optional<size_t> clicked;
    for (size_t i = 0; i < colors.size(); ++i) {
        const size_t row = i / columns;
        const ImVec2 low{corner.x + step * static_cast<float>(i % columns),
                         corner.y + step * static_cast<float>(row)};
        const ImVec2 high{low.x + step, low.y + step};
        if (!ImGui::IsRectVisible(low, high)) continue;
        const float inset = lines(selected == i ? 0.25F : 0.07F);
        canvas.AddRectFilled({low.x + inset, low.y + inset}, {high.x - inset, high.y - inset},
                             ImGui::GetColorU32(IM_COL32(colors[i].r, colors[i].g, colors[i].b, 255)),
                             lines(0.15F));
        if (selected == i) {
            canvas.AddRect({low.x + 1, low.y + 1}, {high.x - 1, high.y - 1}, ImGui::GetColorU32(kTextColor),
                           lines(0.2F), 0, lines(0.12F));
        }
        if (pressed && ImGui::IsMouseHoveringRect(low, high)) clicked = i;
    }
    return clicked;
}

}  // namespace scree
