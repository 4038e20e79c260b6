// The containers of Ui: docked bars and panels, floating panels, dialogs, menus, rows and columns.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "app/theme.h"
#include "app/ui_items.h"

namespace scree {
namespace {

using namespace app;

constexpr float kMargin = 0.7F;  // In lines.
constexpr ImGuiWindowFlags kBox = kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize;
constexpr ImGuiWindowFlags kNoScrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace

void Ui::State::begin_content(bool fixed) {
    tables = 0;
    fills = fixed;
    indent = ImGui::GetCursorScreenPos().x;
    room = fixed ? ImGui::GetContentRegionAvail().x
                 : static_cast<float>(free_area.width) -
                       2 * (lines(kMargin) + ImGui::GetStyle().WindowPadding.x);
}

void Ui::State::cover_window() {
    const ImVec2 at = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    areas.emplace_back(Point{at.x, at.y}, Point{at.x + size.x, at.y + size.y});
}

void Ui::State::in_popup() {
    has_menu = true;
    if (ImGui::IsWindowAppearing()) settling = true;
    if (input->pressed(Key::kEscape)) ImGui::CloseCurrentPopup();
    // Either may close it, and the next key must not be taken for the popup's.
    if (input->pressed(Key::kEscape) || input->released(Key::kMouseLeft)) settling = true;
}

Rect Ui::free_area() const { return state_->free_area; }
double Ui::line_height() const { return state_->line_height; }

Rect Ui::reserve(Dock dock, double pixels) {
    Rect& rest = state_->free_area;
    Rect strip = rest;
    const bool column = dock == Dock::kLeft || dock == Dock::kRight;
    double& length = column ? rest.width : rest.height;
    const double taken = pixels > 0 ? std::min(std::round(pixels), length - 1) : 0;
    length -= taken;
    (column ? strip.width : strip.height) = taken;
    if (dock == Dock::kLeft || dock == Dock::kTop) {
        (column ? rest.x : rest.y) += taken;
    } else {
        (column ? strip.x : strip.y) += length;
    }
    return strip;
}

void Ui::menu_bar(const Content& content) {
    set_next_window(reserve(Dock::kTop, ImGui::GetFrameHeight()));
    begin_tile(*state_, "menu bar", kBarColor, ImGuiWindowFlags_MenuBar | kNoScrolling);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{lines(0.9F), lines(0.5F)});
    if (ImGui::BeginMenuBar()) {
        content();
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
    end_tile(*state_);
}

void Ui::menu(std::string_view label, const Content& content) {
    if (!ImGui::BeginMenu(std::string(label).c_str())) return;
    state_->in_popup();
    const bool fills = std::exchange(state_->fills, false);
    content();
    state_->fills = fills;
    ImGui::EndMenu();
}

bool Ui::menu_item(std::string_view label, const MenuItemDesc& desc) {
    const bool chosen = ImGui::MenuItem(std::string(label).c_str(), std::string(desc.key).c_str(),
                                        desc.checked, desc.enabled);
    if (chosen) state_->has_menu = false;
    return chosen;
}

void Ui::tool_bar(std::string_view name, const Content& content) {
    const Rect rest = free_area();
    // With a height of 0, it fits its content.
    set_next_window({rest.x, rest.y, rest.width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{lines(0.4F), lines(0.3F)});
    begin_tile(*state_, name, kDockColor, kNoScrolling);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{lines(0.4F), lines(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{lines(0.2F), lines(0.2F)});
    row(content);
    const float height = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + lines(0.3F);
    ImGui::PopStyleVar(2);
    end_tile(*state_);
    ImGui::PopStyleVar();
    reserve(Dock::kTop, height);
}

void Ui::status_bar(std::string_view left, std::string_view right) {
    const ImVec2 padding{lines(0.6F), lines(0.25F)};
    set_next_window(reserve(Dock::kBottom, lines(1) + 2 * padding.y));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_tile(*state_, "status bar", kBarColor, kNoScrolling);
    const float right_start = state_->room - width_of(right);
    state_->room = right_start - (right.empty() ? 0 : lines(1));
    label(left, TextStyle::kDim);
    ImGui::SameLine(padding.x + right_start);
    write(right, TextStyle::kPlain);
    end_tile(*state_);
    ImGui::PopStyleVar();
}

void Ui::side_panel(std::string_view name, Dock dock, double size_in_lines, const Content& content) {
    const double most =
        (dock == Dock::kLeft || dock == Dock::kRight ? free_area().width : free_area().height) / 2;
    const Rect area = reserve(dock, std::min(size_in_lines * line_height(), most));
    if (area.width < 1 || area.height < 1) return;
    set_next_window(area);
    // The scroll bar is invisible until it is needed, but its room is kept, so that nothing moves then.
    const bool scrolled = state_->scrolling_panels.contains(name);
    ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, IM_COL32(255, 255, 255, scrolled ? 70 : 0));
    begin_tile(*state_, name, kDockColor, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ImGui::PopStyleColor();
    content();
    if (ImGui::GetScrollMaxY() > 0) {
        state_->scrolling_panels.emplace(name);
    } else if (scrolled) {
        state_->scrolling_panels.erase(std::string(name));
    }
    end_tile(*state_);
}

void Ui::panel(std::string_view name, const PanelDesc& desc, const Content& content) {
    const auto anchor = std::div(static_cast<int>(desc.anchor), 3);
    const ImVec2 pivot{static_cast<float>(anchor.rem) / 2, static_cast<float>(anchor.quot) / 2};
    const Rect area = free_area();
    const double margin = lines(kMargin);
    float& stacked = state_->stacked[static_cast<size_t>(desc.anchor)];
    const Point at{
        area.x + margin + pivot.x * (area.width - 2 * margin),
        area.y + margin + pivot.y * (area.height - 2 * margin) + (pivot.y < 1 ? stacked : -stacked)};
    ImGui::SetNextWindowPos(to_imgui(at), ImGuiCond_Always, pivot);
    ImGuiWindowFlags flags = kBox | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar;
    if (!desc.interactive || state_->had_dialog) flags |= ImGuiWindowFlags_NoInputs;
    if (!desc.background) flags |= ImGuiWindowFlags_NoBackground;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, state_->had_dialog ? 0.35F : 1);
    ImGui::Begin(hidden(name).c_str(), nullptr, flags);
    state_->begin_content(false);
    content();
    if (desc.interactive) state_->cover_window();
    stacked += ImGui::GetWindowHeight() + ImGui::GetStyle().ItemSpacing.y;
    ImGui::End();
    ImGui::PopStyleVar();
}

void Ui::dialog(std::string_view title, const Content& content) { dialog(title, 0, content); }

void Ui::dialog(std::string_view title, double width_in_lines, const Content& content) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 most{window.x - 2 * lines(kMargin), window.y - 2 * lines(kMargin)};
    const bool fixed = width_in_lines > 0;
    const float width = fixed ? std::min(lines(static_cast<float>(width_in_lines)), most.x) : window.x;
    state_->has_dialog = true;
    if (state_->input->any_pressed() || state_->input->released(Key::kMouseLeft)) state_->settling = true;
    state_->background->AddRectFilled({0, 0}, window, kVeilColor);
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({fixed ? width : 0, 0}, {width, most.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{lines(1.25F), lines(1)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{lines(0.5F), lines(0.7F)});
    ImGui::Begin(hidden(title).c_str(), nullptr, kBox);
    // A new dialog is invisible in its first frame, in which it is measured.
    if (ImGui::IsWindowAppearing()) state_->settling = true;
    state_->begin_content(fixed);
    if (!fixed) state_->room = most.x - 2 * ImGui::GetStyle().WindowPadding.x;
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

void Ui::grid(int columns, const Content& content) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    state_->button_width =
        std::floor((state_->room + spacing) / static_cast<float>(std::max(columns, 1)) - spacing);
    row(content);
    state_->button_width = 0;
}

void Ui::split(double share, const Content& first, const Content& second) {
    const float room = state_->room;
    const float indent = state_->indent;
    const float gap = lines(1);
    const float first_width = std::round((room - gap) * static_cast<float>(std::clamp(share, 0.0, 1.0)));
    const auto column = [&](float width, const Content& content) {
        ImGui::BeginGroup();
        state_->room = width;
        state_->indent = ImGui::GetCursorScreenPos().x;
        content();
        ImGui::EndGroup();
    };
    column(first_width, first);
    ImGui::SameLine(0, std::max(indent + first_width - ImGui::GetItemRectMax().x, 0.0F) + gap);
    column(room - gap - first_width, second);
    state_->room = room;
    state_->indent = indent;
}

}  // namespace scree
