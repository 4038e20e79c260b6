// The layout of the sandbox's window, its bars, and the panels for help and timings.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sandbox/sandbox.h"
#include "sandbox/ui/guides.h"
#include "sandbox/ui/tool_names.h"

namespace scree::sandbox {
namespace {

// Widths in lines of text.
constexpr double kToolPanelWidth = 14.5;
constexpr double kRightPanelWidth = 22;
/// In a narrower window, the panel on the right takes the place of the tool's.
constexpr double kWidthForBothPanels = 64;

constexpr Rgb kMirrorColor{90, 210, 255};
constexpr Rgb kCursorColor{255, 255, 255};

std::string mebibytes(uint64_t bytes) { return fmt::format("{} MiB", (bytes + (1 << 19)) >> 20); }
std::string size_text(Int3 size) { return fmt::format("{} × {} × {}", size.x, size.y, size.z); }

}  // namespace

double Sandbox::picture_aspect(int width, int height) {
    constexpr double kLine = 16;
    constexpr double kBarsHeight = 5.5;
    return std::max(width - kToolPanelWidth * kLine, width / 2.0) /
           std::max(height - kBarsHeight * kLine, height / 2.0);
}

void Sandbox::show_panels() {
    Ui& ui = app_.ui();
    const bool photo = picture_.photo();
    if (shows_panels_ && photo) {
        if (!photo_.saving()) show_photo_bar();
    } else if (shows_panels_) {
        show_menus();
        show_tool_bar();
        show_status();
    }
    if (photo && (shows_panels_ || photo_.saving())) photo_.show_progress();
    const bool crowded =
        right_panel_ != RightPanel::kNone && frame_.width < kWidthForBothPanels * ui.line_height();
    if (shows_panels_ && !photo && !crowded)
        ui.side_panel("tool", Dock::kLeft, kToolPanelWidth, [&] { show_tool_panel(); });
    if (right_panel_ == RightPanel::kHelp)
        ui.side_panel("help", Dock::kRight, kRightPanelWidth, [&] { show_help(); });
    if (right_panel_ == RightPanel::kTimings)
        ui.side_panel("timings", Dock::kRight, kRightPanelWidth, [&] { show_timings(); });
    area_ = picture_.photo() ? photo_.framed(ui.free_area()) : ui.free_area();
    notices_.show(ui, frame_.seconds);
}

void Sandbox::show_tool_bar() {
    Ui& ui = app_.ui();
    ui.tool_bar("tools", [&] {
        for (const ToolName& name : kToolNames) {
            if (name.tool == Tool::kPour) ui.separator();
            show_button(app_, actions_, name.label, name.hint);
        }
        ui.separator();
        show_button(app_, actions_, "Pause");
    });
}

void Sandbox::show_photo_bar() {
    Ui& ui = app_.ui();
    ui.tool_bar("photo", [&] {
        show_button(app_, actions_, "Photo mode", "Returns to the tools");
        show_button(app_, actions_, "Save photo…");
        photo_.show_settings();
        ui.separator();
        show_hour();
    });
}

void Sandbox::show_status() {
    std::string hint(std::ranges::find(kToolNames, brush_.tool, &ToolName::tool)->hint);
    if (brush_.drawn_form() != Form::kBrush) hint = kFormNames[static_cast<size_t>(brush_.form)].hint;
    if (modeler_.carried()) hint = "Click to place the cells; Esc cancels";
    hint = (document_.only_functions() ? "" : hint + ". ") + "The right button looks around.";
    std::string place;
    if (const auto ends = modeler_.dragged(brush_))
        place = size_text(box_between(ends->first, ends->second).size()) + "    ";
    if (const std::optional<Target>& target = modeler_.target()) {
        const Material* material = live().world().materials().find(target->material);
        if (material != nullptr && material->id != kAir) place += with_capital(material->name) + "    ";
        place += fmt::format("x {}   y {}   z {}", target->cell.x, target->cell.y, target->cell.z);
    }
    app_.ui().status_bar(hint, place);
}

void Sandbox::show_guides() {
    if (picture_.photo() || !shows_panels_) return;
    app_.ui().annotate(area_, [&](Canvas& canvas) {
        Guides guides(canvas, camera(), area_);
        if (brush_.mirror) {
            const Box room = live().engine().notes().model_box.value_or(live().work_box());
            Vec3 low = to_vec3(room.min);
            Vec3 high = to_vec3(room.max);
            low[brush_.mirror->axis] = high[brush_.mirror->axis] = brush_.mirror->doubled / 2.0;
            // A plane as high as the world would be mostly out of view.
            if (brush_.mirror->axis != 1) high.y = std::min(high.y, low.y + room.size().x / 3.0);
            guides.box(low, high, kMirrorColor, 0.45);
        }
        if (!modeler_.selection().empty()) guides.box(modeler_.selection().box(), kAccent);
        const std::optional<Target>& target = modeler_.target();
        if (const std::optional<Box> landing = modeler_.landing(live())) {
            guides.box(*landing, kCursorColor);
        } else if (const auto ends = modeler_.dragged(brush_); ends && brush_.drawn_form() == Form::kLine) {
            for (const Int3 end : {ends->first, ends->second})
                guides.box(box_between(end, end), kCursorColor);
            guides.line(box_between(ends->first, ends->first).center(),
                        box_between(ends->second, ends->second).center(), kCursorColor);
        } else if (ends) {
            guides.box(box_between(ends->first, ends->second), kCursorColor);
        } else if (target && modeler_.handles(brush_)) {
            const bool adds = brush_.tool == Tool::kBuild && brush_.form != Form::kFill;
            const Int3 cell = adds ? target->cell + target->normal : target->cell;
            guides.box(box_between(cell, cell), kCursorColor);
        }
    });
}

void Sandbox::show_timings() {
    Ui& ui = app_.ui();
    const Device& device = app_.device();
    const Frame view = frame_in(frame_, area_);
    std::vector<std::vector<std::string>> rows{
        {"Frames", fmt::format("{:.1f} a second", profiler_.frames_per_second())},
        {"Ticks", fmt::format("{:.0f} a second, at {}", profiler_.ticks_per_second(), live().world().tick())},
        {"Memory", mebibytes(device.allocated_bytes()) + " of " + mebibytes(device.budget_bytes())},
    };
    std::ranges::move(picture_.describe(view), std::back_inserter(rows));
    std::vector<std::vector<std::string>> passes;
    for (const PassTime& pass : profiler_.passes()) {
        passes.push_back({with_capital(pass.name), fmt::format("{:.2f} ms", pass.ms)});
    }
    if (ui.button("Close", {.key = "F3"})) right_panel_ = RightPanel::kNone;
    ui.label(device.info().name, TextStyle::kAccent);
    ui.table(rows);
    picture_.show_percent(ui, view);
    ui.label("GPU time in a frame", TextStyle::kAccent);
    ui.table(passes);
}

void Sandbox::show_help() {
    Ui& ui = app_.ui();
    const Input& input = app_.input();
    const auto line = [&](std::string_view key, std::string_view effect) {
        ui.split(0.42, [&] { ui.label(key, TextStyle::kAccent); }, [&] { ui.label(effect); });
    };
    if (ui.button("Close", {.key = "Esc"})) right_panel_ = RightPanel::kNone;
    ui.text("Mouse", TextStyle::kHeading);
    line("Left button", "Use the tool");
    line("Alt+left button", "Pick a color");
    line("Right button", "Look around");
    line("Ctrl+right button", "Pan");
    line("Middle button", "Pan");
    line("Wheel", "Zoom");
    line("Ctrl+wheel", "Smaller or larger");
    ui.text("Moving", TextStyle::kHeading);
    constexpr std::array kMoves{"Forward", "Left", "Back", "Right", "Down, or dive", "Up, or jump"};
    for (size_t i = 0; i < kMoves.size(); ++i) line(input.label(kMovementKeys[i]), kMoves[i]);
    line("Shift", "Faster");
    if (walking()) line("Space", "Jump");
    std::string_view group;
    for (const Action& action : actions_) {
        if (!action.shortcut) continue;
        if (std::exchange(group, action.group) != action.group) ui.text(group, TextStyle::kHeading);
        line(action.shortcut->label(input), action.label);
    }
}

}  // namespace scree::sandbox
