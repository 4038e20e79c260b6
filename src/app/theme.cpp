#include "app/theme.h"

#include <initializer_list>

namespace scree::app {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {9, 6};
    style.ItemSpacing = {6, 6};
    style.CellPadding = {8, 2};
    style.WindowMinSize = {8, 8};
    style.WindowRounding = 9;
    style.PopupRounding = 7;
    style.FrameRounding = 6;
    style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.PopupBorderSize = 0;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(kTextColor, {ImGuiCol_Text});
    paint(kDimColor, {ImGuiCol_TextDisabled});
    paint(IM_COL32(20, 23, 30, 228), {ImGuiCol_WindowBg});
    paint(IM_COL32(14, 16, 21, 248), {ImGuiCol_PopupBg});
    paint(IM_COL32(255, 255, 255, 20), {ImGuiCol_Button, ImGuiCol_FrameBg});
    paint(IM_COL32(255, 255, 255, 46), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_Separator});
    paint(IM_COL32(255, 255, 255, 70), {ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive});
    paint(IM_COL32(244, 190, 98, 110), {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(IM_COL32(244, 190, 98, 170), {ImGuiCol_SliderGrabActive});
    paint(kAccentColor, {ImGuiCol_CheckMark});
    paint(kBarColor, {ImGuiCol_MenuBarBg});
    paint(IM_COL32(244, 190, 98, 70), {ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint(IM_COL32(255, 255, 255, 36), {ImGuiCol_HeaderHovered});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
}

}  // namespace scree::app
