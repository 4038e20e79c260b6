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

void Viewer::list_actions() {
    actions_.clear();
    const auto add = [&](std::string_view group, std::string_view label, std::optional<Shortcut> shortcut,
                         std::function<void()> run) -> Action& {
        return actions_.emplace_back(Action{group, std::string(label), shortcut, std::move(run)});
    };
    const auto toggle = [&](std::string_view label, std::optional<Shortcut> shortcut, bool& value) {
        add("View", label, shortcut, [&value] { value = !value; }).checked = value;
    };
    const auto key = [](Key which) { return Shortcut{which}; };
    const auto control = [](Key which) { return Shortcut{which, true}; };
    const bool measured = scan_->mode() == LabelMode::kMeasured;

    add("File", "Open…", control(Key::kO), [this] { ask_what_to_open(); });
    add("File", "Export…", control(Key::kE), [this] { ask_where_to_export(); }).enabled = !export_;
    add("File", "Quick export", control(Key::kS), [this] { quick_export(); }).enabled = !export_;
    add("File", "Screenshot", key(Key::kF12), [this] { wants_screenshot_ = true; });
    add("File", "Quit", control(Key::kQ), [this] { exit_ = Exit::kQuit; }).after_line = true;

    add("Edit", "Type a level…", key(Key::kL), [this] { ask_for_level(); }).enabled = measured;
    add("Edit", "Lower the level", key(Key::kLeftBracket), [this] { step_level(-1); }).enabled = measured;
    add("Edit", "Raise the level", key(Key::kRightBracket), [this] { step_level(1); }).enabled = measured;
    add("Edit", "Cut from the next side", key(Key::kC), [this] { cut_next_side(); }).after_line = true;
    add("Edit", "Cut less deeply", key(Key::kComma), [this] { step_cut(-1); }).enabled =
        cut_side_.has_value();
    add("Edit", "Cut more deeply", key(Key::kPeriod), [this] { step_cut(1); }).enabled =
        cut_side_.has_value();
    add("Edit", "Reset the crop", {}, [this] { reset_crop(); }).enabled = !scan_->request.cuts().empty();

    add("View", "Reset the views", key(Key::kHome), [this] { wants_framing_ = true; });
    toggle("Show the slices", {}, shows_slices_);
    toggle("Large slices", key(Key::kV), large_slices_);
    add("View", "Wireframe", key(Key::kG), [this] {
        picture_.set_wireframe(!picture_.wireframe());
    }).checked = picture_.wireframe();
    toggle("Panels", key(Key::kF2), shows_panels_);
    toggle("Resolution", key(Key::kF3), shows_resolution_);
    add("View", "Fullscreen", key(Key::kF11), [this] { app_.set_fullscreen(!app_.fullscreen()); }).checked =
        app_.fullscreen();

    add("World", "Sandbox", control(Key::kB), [this] { exit_ = Exit::kToSandbox; });
    add("World", "Turn the scan into cells", key(Key::kP), [this] { turn_into_cells(); });

    for (int index = 0; index < std::ssize(kScanTools); ++index) {
        const auto tool = static_cast<Tool>(index);
        add("Tools", kScanTools.at(index).name, key(Key::k1 + index), [this, tool] {
            tool_ = tool;
        }).checked = tool_ == tool;
    }
    add("Help", "Keys", key(Key::kF1), [this] { dialog_ = Dialog::kHelp; });
    add("Help", "Keys", key(Key::kH), [this] { dialog_ = Dialog::kHelp; }).in_menu = false;
    add("Help", "Cancel or close", key(Key::kEscape), [this] {
        shows_panels_ = true;
        shows_resolution_ = false;
        notices_.dismiss();
    }).in_menu = false;
}

void Viewer::step_level(int direction) {
    const Scan& scan = scan_->scan();
    const auto [low, high] = scan_->request.samples.range;
    scan_->set_range(low + direction * kLevelStep * (scan.max - scan.min), high.value_or(scan.max));
}

void Viewer::reset_crop() {
    scan_->request.crop = {};
    cut_side_.reset();
}

void Viewer::step_cut(int direction) {
    if (cut_side_) scan_->set_crop(*cut_side_, scan_->request.crop.at(*cut_side_) + direction * kCutStep);
}

void Viewer::cut_next_side() {
    const double share = cut_side_ ? std::exchange(scan_->request.crop.at(*cut_side_), 0) : cli::Cut{}.share;
    const size_t side = cut_side_ ? *cut_side_ + 1 : 0;
    cut_side_ = side < cli::kScanSides.size() ? std::optional(side) : std::nullopt;
    if (cut_side_) scan_->set_crop(side, share);
}

void Viewer::show_bars() {
    Ui& ui = app_.ui();
    ui.menu_bar([&] {
        for (const std::string_view group : {"File", "Edit", "View", "World", "Help"})
            ui.menu(group, [&] { show_menu_items(app_, actions_, group); });
    });
    ui.tool_bar("scan tools", [&] {
        for (const Action& action : actions_) {
            if (action.group != "Tools" || !action.shortcut) continue;
            if (ui.button(action.label,
                          {.selected = action.checked, .key = action.shortcut->label(app_.input())}))
                action.run();
        }
    });
    show_status();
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
    if (dialog_ == Dialog::kHelp) return "Keys";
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
    if (dialog_ == Dialog::kLevel) ui.dialog(question(), 42, [&] { show_level_dialog(); });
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
    std::vector<std::vector<std::string>> keys;
    std::vector<std::vector<std::string>> more{
        {"Click", "Use the tool"},
        {"Drag", "Turn the surface"},
        {"Ctrl+drag", "Pan the surface"},
        {"Middle button", "Pan"},
        {"Wheel", "Zoom, or next slice"},
        {"Ctrl+wheel", "Zoom a slice"},
        {"Right button", "Window and level"},
    };
    for (const Action& action : actions_) {
        if (!action.shortcut) continue;
        const bool second = action.group == "Tools" || action.group == "Help" || action.group == "World";
        (second ? more : keys).push_back({action.shortcut->label(input), action.label});
    }
    Ui& ui = app_.ui();
    ui.split(0.44, [&] { ui.table(keys, TextStyle::kAccent); }, [&] { ui.table(more, TextStyle::kAccent); });
    ui.row([&] {
        if (dialog_button(app_, "Close", Key::kEscape) || (ui.wants_keys() && input.pressed(Key::kF1)))
            dialog_ = Dialog::kNone;
        ui.text("Scree is not for diagnosis.", TextStyle::kDim);
    });
}

}  // namespace scree::sandbox
