#include "app/ui_items.h"

#include <algorithm>
#include <utility>

#include "app/theme.h"

namespace scree::app {
namespace {

/// The share of a fixed panel's width that labels take, so that the controls line up.
constexpr float kLabelShare = 0.36F;
constexpr float kHintWidth = 26;

ImU32 color_of(TextStyle style) {
    if (style == TextStyle::kDim) return kDimColor;
    if (style == TextStyle::kAccent) return kAccentColor;
    return style == TextStyle::kError ? kErrorColor : kTextColor;
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

float width_of(std::string_view text, float wrap) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap).x;
}

std::string elided(std::string_view text, float width) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const float whole = width_of(line);
    if (whole <= width) return std::string(line);
    const float share = std::max(width, 0.0F) / std::max(whole, 1.0F);
    for (auto kept = static_cast<size_t>(static_cast<float>(line.size()) * share / 2); kept > 0; --kept) {
        size_t head = kept;
        size_t tail = line.size() - kept;
        while (head > 0 && continues_character(line[head])) --head;
        while (tail < line.size() && continues_character(line[tail])) ++tail;
        std::string shorter = std::string(line.substr(0, head)) + "…" + std::string(line.substr(tail));
        if (width_of(shorter) <= width) return shorter;
    }
    return {};
}

void write(std::string_view text, TextStyle style) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(style));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void show_hint(std::string_view hint) {
    if (hint.empty() || !ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(lines(kHintWidth));
    write(hint, TextStyle::kPlain);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void place(Ui::State& state, float width) {
    if (!state.in_row || !std::exchange(state.row_started, true)) return;
    const float used = ImGui::GetItemRectMax().x - state.indent;
    if (used + ImGui::GetStyle().ItemSpacing.x + width <= state.room) ImGui::SameLine();
}

void begin_labelled(Ui::State& state, std::string_view label, float width) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    place(state, width_of(label) + spacing + width);
    ImGui::AlignTextToFramePadding();
    write(label, TextStyle::kDim);
    if (!state.fills || state.in_row) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(width);
        return;
    }
    const float column = std::max(std::round(state.room * kLabelShare), width_of(label) + spacing);
    // A long label gets a line of its own.
    const bool beside = state.room - column >= std::min(width, state.room * kLabelShare);
    if (beside) ImGui::SameLine(0, column - width_of(label));
    ImGui::SetNextItemWidth(beside ? state.room - column : state.room);
}

void draw_bars(std::span<const uint64_t> counts, double low_share, double high_share) {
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
        const double middle = left + 0.5 / bars;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {foot.x + left * size.x, foot.y - height * size.y}, {foot.x + (left + 1 / bars) * size.x, foot.y},
            ImGui::GetColorU32(middle > low_share && middle <= high_share ? kAccentColor : kDimColor));
    }
}

void set_next_window(const Rect& area) {
    ImGui::SetNextWindowPos(to_imgui({area.x, area.y}));
    ImGui::SetNextWindowSize(to_imgui({area.width, area.height}));
}

void begin_tile(Ui::State& state, std::string_view name, ImU32 color, ImGuiWindowFlags flags) {
    flags |= kFixedWindow | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (state.had_dialog) flags |= ImGuiWindowFlags_NoInputs;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(hidden(name).c_str(), nullptr, flags);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, state.had_dialog ? 0.35F : 1);
    state.begin_content(true);
}

void end_tile(Ui::State& state) {
    state.cover_window();
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree::app
