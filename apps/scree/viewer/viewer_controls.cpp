// The viewer's keys, and the menus, bars and dialogs that offer the same commands to the mouse.
#include <fmt/format.h>

#include <algorithm>

#include "console.h"
#include "sandbox/paths.h"
#include "viewer/viewer.h"

namespace scree::sandbox {
namespace {

/// What one press of a key moves, as a share of the whole range.
constexpr double kLevelStep = 0.01;
constexpr double kCutStep = 0.02;

struct ScanTool {
    std::string_view name;
    std::string_view status;  ///< What the mouse does.
};

/// In the order of Viewer::Tool. Their keys are 1 to 6.
constexpr std::array<ScanTool, 6> kScanTools{{
    {"Surface", "Drag to turn the surface. Click it, or a slice, to move the slices."},
    {"Slices", "On a slice, the wheel steps, and the right button drags the window and level."},
    {"Crop", "Drag a side of the blue box on a slice."},
    {"Pieces", "Click a piece on the surface, or its outline on a slice."},
    {"Ruler", "Drag on a slice, or click two points of the surface."},
    {"Export", "What is shown is what is exported."},
}};

}  // namespace

void Viewer::handle_keys() {
    const Input& input = app_.input();
    if (input.down(Key::kControl)) {
        if (input.pressed(Key::kO)) ask_what_to_open();
        if (input.pressed(Key::kE)) ask_where_to_export();
        if (input.pressed(Key::kS)) quick_export();
        if (input.pressed(Key::kB)) exit_ = Exit::kToSandbox;
        if (input.pressed(Key::kQ)) exit_ = Exit::kQuit;
        return;
    }
    const auto letter = [&](Key key) { return input.pressed(input.shortcut(key)); };
    const auto steps = [&](Key less, Key more) {
        return (input.pressed(more) ? 1 : 0) - (input.pressed(less) ? 1 : 0);
    };
    for (int tool = 0; tool < std::ssize(kScanTools); ++tool) {
        if (input.pressed(Key::k1 + tool)) tool_ = static_cast<Tool>(tool);
    }
    if (const int step = steps(Key::kLeftBracket, Key::kRightBracket);
        step != 0 && scan_->mode() == LabelMode::kMeasured) {
        const Scan& scan = scan_->scan();
        const auto [low, high] = scan_->request.samples.range;
        scan_->set_range(low + step * kLevelStep * (scan.max - scan.min), high.value_or(scan.max));
    }
    if (letter(Key::kL)) ask_for_level();
    if (letter(Key::kC)) cut_next_side();
    step_cut(steps(Key::kComma, Key::kPeriod));
    if (letter(Key::kG)) picture_.set_wireframe(!picture_.wireframe());
    if (letter(Key::kV)) large_slices_ = !large_slices_;
    if (letter(Key::kP)) turn_into_cells();
    if (input.pressed(Key::kHome)) wants_framing_ = true;

    if (input.pressed(Key::kF1) || letter(Key::kH)) dialog_ = Dialog::kHelp;
    if (input.pressed(Key::kF2)) shows_panels_ = !shows_panels_;
    if (input.pressed(Key::kF3)) shows_resolution_ = !shows_resolution_;
    if (input.pressed(Key::kF11)) app_.set_fullscreen(!app_.fullscreen());
    if (input.pressed(Key::kF12)) wants_screenshot_ = true;
    if (input.pressed(Key::kEscape)) {
        shows_panels_ = true;
        notices_.dismiss();
    }
}

void Viewer::step_cut(int direction) {
    if (cut_side_ && direction != 0)
        scan_->set_crop(*cut_side_, scan_->request.crop.at(*cut_side_) + direction * kCutStep);
}

void Viewer::cut_next_side() {
    const double share = cut_side_ ? std::exchange(scan_->request.crop.at(*cut_side_), 0) : cli::Cut{}.share;
    const size_t side = cut_side_ ? *cut_side_ + 1 : 0;
    cut_side_ = side < cli::kScanSides.size() ? std::optional(side) : std::nullopt;
    if (cut_side_) scan_->set_crop(side, share);
}

void Viewer::show_menus() {
    Ui& ui = app_.ui();
    const Input& input = app_.input();
    const auto letter = [&](Key key) { return input.label(input.shortcut(key)); };
    const auto toggle = [&](std::string_view label, std::string_view key, bool& value) {
        if (ui.menu_item(label, {.key = key, .checked = value})) value = !value;
    };
    const auto file = [&] {
        if (ui.menu_item("Open…", {.key = "Ctrl+O"})) ask_what_to_open();
        if (ui.menu_item("Export…", {.key = "Ctrl+E", .enabled = !export_})) ask_where_to_export();
        if (ui.menu_item("Quick export", {.key = "Ctrl+S", .enabled = !export_})) quick_export();
        if (ui.menu_item("Screenshot", {.key = "F12"})) wants_screenshot_ = true;
        ui.separator();
        if (ui.menu_item("Quit", {.key = "Ctrl+Q"})) exit_ = Exit::kQuit;
    };
    const auto edit = [&] {
        SurfaceRequest& request = scan_->request;
        if (ui.menu_item("Type a level…",
                         {.key = letter(Key::kL), .enabled = scan_->mode() == LabelMode::kMeasured}))
            ask_for_level();
        if (ui.menu_item("Cut from the next side", {.key = letter(Key::kC)})) cut_next_side();
        if (ui.menu_item("Reset the crop", {.enabled = !request.cuts().empty()})) request.crop = {};
    };
    const auto view = [&] {
        if (ui.menu_item("Reset the views", {.key = "Home"})) wants_framing_ = true;
        toggle("Slices", {}, shows_slices_);
        toggle("Large slices", letter(Key::kV), large_slices_);
        if (ui.menu_item("Wireframe", {.key = letter(Key::kG), .checked = picture_.wireframe()}))
            picture_.set_wireframe(!picture_.wireframe());
        ui.separator();
        toggle("Panels", "F2", shows_panels_);
        toggle("Resolution", "F3", shows_resolution_);
        if (ui.menu_item("Fullscreen", {.key = "F11", .checked = app_.fullscreen()}))
            app_.set_fullscreen(!app_.fullscreen());
    };
    const auto world = [&] {
        if (ui.menu_item("Go to the sandbox", {.key = "Ctrl+B"})) exit_ = Exit::kToSandbox;
        if (ui.menu_item("Turn the scan into cells", {.key = letter(Key::kP)})) turn_into_cells();
    };
    ui.menu_bar([&] {
        ui.menu("File", file);
        ui.menu("Edit", edit);
        ui.menu("View", view);
        ui.menu("World", world);
        ui.menu("Help", [&] {
            if (ui.menu_item("Controls", {.key = "F1"})) dialog_ = Dialog::kHelp;
        });
    });
}

void Viewer::show_tool_bar() {
    Ui& ui = app_.ui();
    ui.tool_bar("scan tools", [&] {
        for (size_t index = 0; index < kScanTools.size(); ++index) {
            const auto tool = static_cast<Tool>(index);
            const std::string key = app_.input().label(Key::k1 + static_cast<int>(index));
            if (ui.button(kScanTools.at(index).name, {.selected = tool_ == tool, .key = key})) tool_ = tool;
        }
    });
}

void Viewer::show_status() {
    std::string size = export_ ? "Exporting…" : "Updating…";
    if (scan_->up_to_date() && !export_) {
        const Vec3 sides = scan_->surface()->measures.size;
        size =
            fmt::format("{} × {} × {} mm", length_text(sides.x), length_text(sides.y), length_text(sides.z));
    }
    const std::string& readout = scan_->slices().readout();
    app_.ui().status_bar(readout.empty() ? kScanTools.at(static_cast<size_t>(tool_)).status : readout, size);
}

void Viewer::ask_what_to_open() {
    const auto scenes = built_in_scenes();
    BrowserDesc desc{.hint = "A scan, or a world for the sandbox",
                     .other_names = {scenes.begin(), scenes.end()}};
    desc.other_names.emplace_back("phantom");
    open_browser_.ask(std::move(desc));
}

void Viewer::ask_where_to_export() {
    if (export_) return;
    export_browser_.ask({.title = "Export",
                         .action = "Export",
                         .writes = true,
                         .extensions = {".stl", ".glb", ".obj", ".ply"},
                         .name = export_path_.filename().string(),
                         .hint = scan_->mode() == LabelMode::kApart
                                     ? "A .glb holds all labels; .stl, .obj and .ply get a file for each"
                                     : "An .stl to print, or a .glb, .obj or .ply"});
}

void Viewer::quick_export() {
    if (!export_) export_.emplace(Export{});
}

void Viewer::ask_for_level() {
    if (scan_->mode() != LabelMode::kMeasured) return;
    dialog_ = Dialog::kLevel;
    typed_.clear();
    typed_error_.clear();
}

std::string_view Viewer::question() const {
    if (dialog_ == Dialog::kLevel) return "Level";
    if (dialog_ == Dialog::kHelp) return "Controls";
    if (dialog_ == Dialog::kOpening) return "Opening";
    return open_browser_.showing() ? open_browser_.question() : export_browser_.question();
}

void Viewer::show_resolution() {
    Ui& ui = app_.ui();
    ui.panel("resolution", {.anchor = Anchor::kCenter},
             [&] { picture_.show_percent(ui, frame_in(frame_, picture_area_)); });
}

void Viewer::show_dialogs() {
    Ui& ui = app_.ui();
    if (dialog_ == Dialog::kLevel) ui.dialog(question(), 34, [&] { show_level_dialog(); });
    if (dialog_ == Dialog::kHelp) ui.dialog(question(), 46, [&] { show_help(); });
    if (dialog_ == Dialog::kOpening)
        ui.dialog(question(), [&] { ui.text(opening_.source.input, TextStyle::kDim); });
    if (const auto path = open_browser_.update(app_))
        open({.source = {.input = path->string()}, .browsed = true});
    if (const auto path = export_browser_.update(app_)) export_.emplace(Export{*path});
}

void Viewer::show_level_dialog() {
    Ui& ui = app_.ui();
    const Scan& scan = scan_->scan();
    ui.text(fmt::format("A number from {:g} to {:g}, or two as LOW:HIGH", scan.min, scan.max),
            TextStyle::kDim);
    ui.text_field("level", typed_);
    ui.label(typed_error_, TextStyle::kError);
    ui.row([&] {
        if (dialog_button(app_, "OK", Key::kEnter) && !typed_path(typed_).empty()) {
            const Result<ScanRange> range = choose_range(scan, typed_path(typed_));
            if (range) {
                scan_->request.samples.range = *range;
                dialog_ = Dialog::kNone;
            } else {
                typed_error_ = range.error().message;
                cli::print_error(typed_error_);
            }
        }
        if (dialog_button(app_, "Cancel", Key::kEscape)) dialog_ = Dialog::kNone;
    });
}

void Viewer::show_help() {
    const Input& input = app_.input();
    const auto letter = [&](Key key) { return input.label(input.shortcut(key)); };
    const std::vector<std::vector<std::string>> keys{
        {"1 to 6", "Choose a tool"},
        {input.label(Key::kLeftBracket), "Lower the level"},
        {input.label(Key::kRightBracket), "Raise the level"},
        {letter(Key::kL), "Type a level"},
        {letter(Key::kC), "Cut from the next side"},
        {input.label(Key::kComma), "Cut less deeply"},
        {input.label(Key::kPeriod), "Cut more deeply"},
        {letter(Key::kV), "Large slices"},
        {letter(Key::kG), "Wireframe"},
        {letter(Key::kP), "Turn the scan into cells"},
        {"Home", "Reset the views"},
        {"Ctrl+O", "Open"},
        {"Ctrl+E", "Export"},
        {"Ctrl+S", "Quick export, as an STL"},
        {"Ctrl+B", "Go to the sandbox"},
        {"Ctrl+Q", "Quit"},
    };
    const std::vector<std::vector<std::string>> more{
        {"Drag", "Turn the surface"},
        {"Ctrl+drag", "Pan the surface"},
        {"Wheel", "Zoom the surface"},
        {"Click", "Use the tool"},
        {"Wheel on a slice", "Next slice"},
        {"Ctrl+wheel", "Zoom a slice"},
        {"Right button", "Window and level"},
        {"Middle button", "Pan"},
        {"F1", "Controls"},
        {"F2", "Panels"},
        {"F3", "Resolution"},
        {"F11", "Fullscreen"},
        {"F12", "Screenshot"},
        {"Esc", "Dismiss errors"},
    };
    Ui& ui = app_.ui();
    ui.split(0.48, [&] { ui.table(keys, TextStyle::kAccent); }, [&] { ui.table(more, TextStyle::kAccent); });
    ui.row([&] {
        if (dialog_button(app_, "Close", Key::kEscape) || (ui.wants_keys() && input.pressed(Key::kF1)))
            dialog_ = Dialog::kNone;
        ui.text("Scree is not for diagnosis.", TextStyle::kDim);
    });
}

}  // namespace scree::sandbox
