// Canvases, and drawing over the picture.
#include <algorithm>
#include <cstdlib>

#include "app/image_painter.h"
#include "app/theme.h"
#include "app/ui_items.h"

namespace scree {
namespace {

using namespace app;

ImU32 packed(Rgb color, double opacity = 1) {
    const auto alpha = static_cast<int>(std::lround(255 * std::clamp(opacity, 0.0, 1.0)));
    return ImGui::GetColorU32(IM_COL32(color.r, color.g, color.b, alpha));
}

float scaled(double pixels) { return static_cast<float>(pixels) * ImGui::GetFontSize() / kTextPixels; }

// `view`, widened about its middle to the shape of `area`.
Rect fitted(const Rect& view, const Rect& area) {
    const double units_per_pixel = std::max({view.width / area.width, view.height / area.height, 1e-12});
    const double width = area.width * units_per_pixel;
    const double height = area.height * units_per_pixel;
    return {view.x + (view.width - width) / 2, view.y + (view.height - height) / 2, width, height};
}

}  // namespace

Point Canvas::to_pixels(Point point) const {
    return {area_.x + (point.x - visible_.x) * pixels_per_unit(),
            area_.y + (point.y - visible_.y) * pixels_per_unit()};
}

void Canvas::line(Point from, Point to, Rgb color, double thickness, double opacity) {
    list_->AddLine(to_imgui(to_pixels(from)), to_imgui(to_pixels(to)), packed(color, opacity),
                   scaled(thickness));
}

void Canvas::dot(Point center, Rgb color, double radius) {
    list_->AddCircleFilled(to_imgui(to_pixels(center)), scaled(radius), packed(color));
}

void Canvas::text(Point at, std::string_view text, Rgb color, Anchor anchor) {
    const auto place = std::div(static_cast<int>(anchor), 3);
    const Point pixel = to_pixels(at);
    const ImVec2 corner = to_imgui({std::round(pixel.x - width_of(text) * (place.rem / 2.0)),
                                    std::round(pixel.y - ImGui::GetFontSize() * (place.quot / 2.0))});
    const std::string line(text);
    list_->AddText({corner.x + scaled(1), corner.y + scaled(1)}, packed({}, 0.8), line.c_str());
    list_->AddText(corner, packed(color), line.c_str());
}

void Ui::annotate(const Rect& area, const std::function<void(Canvas&)>& draw) {
    if (!has_area(area)) return;
    ImDrawList* list = state_->background;
    list->PushClipRect(to_imgui({area.x, area.y}), to_imgui({area.x + area.width, area.y + area.height}),
                       true);
    Canvas canvas(list, area, area);
    draw(canvas);
    list->PopClipRect();
}

CanvasInput Ui::canvas(std::string_view name, const Rect& area, const CanvasDesc& desc,
                       const std::function<void(Canvas&)>& draw) {
    if (!has_area(area) || area.width < 1 || area.height < 1) return {};
    set_next_window(area);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
    begin_tile(*state_, name, IM_COL32_BLACK,
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    Canvas canvas(ImGui::GetWindowDrawList(), area, fitted(desc.view.value_or(desc.extent), area));
    const double scale = canvas.pixels_per_unit();
    if (desc.image.texels && state_->painter != nullptr) {
        const Point corner = canvas.to_pixels({desc.extent.x, desc.extent.y});
        state_->painter->paint(desc.image,
                               {corner.x, corner.y, desc.extent.width * scale, desc.extent.height * scale});
    }
    if (draw) draw(canvas);
    canvas.list_->AddRect(to_imgui({area.x, area.y}), to_imgui({area.x + area.width, area.y + area.height}),
                          kDockColor);
    const bool hovered = ImGui::IsWindowHovered();
    end_tile(*state_);
    ImGui::PopStyleVar();

    const Input& input = *state_->input;
    CanvasInput result;
    if (!input.down(state_->canvas_button) && !input.released(state_->canvas_button))
        state_->dragged_canvas.clear();
    for (const Key button : {Key::kMouseLeft, Key::kMouseRight, Key::kMouseMiddle}) {
        if (!hovered || !input.pressed(button) || !state_->dragged_canvas.empty()) continue;
        state_->dragged_canvas = hidden(name);
        state_->canvas_button = button;
        result.pressed = true;
    }
    if (state_->dragged_canvas == hidden(name)) {
        result.button = state_->canvas_button;
        result.released = input.released(state_->canvas_button);
        // Motion in the frame of the press came before it.
        if (!result.pressed) result.drag = {input.motion().x / scale, input.motion().y / scale};
        if (result.released) state_->dragged_canvas.clear();
    }
    if (hovered || result.button) {
        result.pointer = Point{canvas.visible().x + (input.pointer().x - area.x) / scale,
                               canvas.visible().y + (input.pointer().y - area.y) / scale};
    }
    if (hovered) result.wheel = input.wheel();
    return result;
}

}  // namespace scree
