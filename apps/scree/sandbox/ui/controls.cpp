// The sandbox's actions, with their keys, and the menus that list them.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "sandbox/player_input.h"
#include "sandbox/recent_files.h"
#include "sandbox/sandbox.h"
#include "sandbox/ui/tool_names.h"

namespace scree::sandbox {
namespace {

/// In the order of DrawMethod, and of Preset.
constexpr std::array kMethodNames{"Rays", "Cubes", "Greedy mesh", "Smooth mesh"};
constexpr std::array kPresetNames{"Low", "Default", "High", "Auto"};
constexpr int kMaterialKeys = 9;

Shortcut plain(Key key) { return {key}; }
Shortcut with_control(Key key) { return {.key = key, .control = true}; }
Shortcut with_control_shift(Key key) { return {.key = key, .control = true, .shift = true}; }
Shortcut with_alt(Key key) { return {.key = key, .alt = true}; }

}  // namespace

Action& Sandbox::add(std::string_view group, std::string label, std::optional<Shortcut> shortcut,
                     std::function<void()> run) {
    return actions_.emplace_back(Action{group, std::move(label), shortcut, std::move(run)});
}

void Sandbox::list_actions() {
    actions_.clear();
    list_tool_actions();
    list_file_actions();
    list_edit_actions();
    list_selection_actions();
    list_view_actions();
    list_world_actions();
    const auto help = [this] { toggle(RightPanel::kHelp); };
    add("Help", "Keys", plain(Key::kF1), help).checked = right_panel_ == RightPanel::kHelp;
    add("Help", "Keys", plain(Key::kH), help).in_menu = false;
    add("Help", "Cancel or close", plain(Key::kEscape), [this] { escape(); }).in_menu = false;
}

void Sandbox::escape() {
    const bool closes = right_panel_ == RightPanel::kHelp || !shows_panels_ || notices_.has_errors();
    if (right_panel_ == RightPanel::kHelp) right_panel_ = RightPanel::kNone;
    shows_panels_ = true;
    notices_.dismiss();
    if (modeler_.cancel() || closes) return;
    if (picture_.photo()) {
        picture_.set_photo(false);
    } else {
        modeler_.selection().clear();
    }
}

void Sandbox::list_tool_actions() {
    const MaterialTable& materials = live().world().materials();
    for (const ToolName& name : kToolNames) {
        Action& action = add("Tools", std::string(name.label), plain(name.key),
                             [this, tool = name.tool] { choose(tool); });
        action.checked = brush_.tool == name.tool;
        action.enabled = !document_.only_functions();
    }
    for (size_t i = 0; i < kFormNames.size(); ++i) {
        const auto form = static_cast<Form>(i);
        add("Tools", std::string(kFormNames[i].label), plain(Key::kF6 + static_cast<int>(i)), [this, form] {
            choose(brush_.has_forms() ? brush_.tool : Tool::kBuild);
            brush_.form = form;
            if (form != Form::kBrush) brush_.smooth = false;
        }).checked = brush_.drawn_form() == form;
    }
    add("Tools", "Smaller", plain(Key::kLeftBracket), [this] { brush_.grow(-1); });
    add("Tools", "Larger", plain(Key::kRightBracket), [this] { brush_.grow(1); });
    add("Tools", "Ball or cube", plain(Key::kV), [this] { brush_.cube = !brush_.cube; });
    add("Tools", "Smooth terrain", plain(Key::kL), [this] { brush_.smooth = !brush_.smooth; });
    const std::vector<const Material*> bar = bar_materials(materials);
    for (int i = 0; i < kMaterialKeys && i < std::ssize(bar); ++i) {
        add("Materials", with_capital(bar[i]->name), plain(Key::k1 + i),
            [this, material = bar[i]] { brush_.choose(*material); });
    }
}

void Sandbox::list_file_actions() {
    add("File", "New model…", with_control(Key::kN), [this] { document_.ask_for_new_model(); });
    add("File", "Open…", with_control(Key::kO), [this] { document_.ask_what_to_open(); });
    add("File", "Start screen", {}, [this] { document_.show_start_screen(); });
    add("File", "Reload", plain(Key::kF5), [this] { document_.reload(); }).enabled = document_.can_reload();
    add("Save", "Save", with_control(Key::kS), [this] { document_.save(); }).after_line = true;
    add("Save", "Save as…", with_control_shift(Key::kS), [this] { document_.ask_where_to_save(); });
    add("Save", "Export…", with_control(Key::kE), [this] { document_.ask_where_to_export(); });
    add("Save", "Screenshot", plain(Key::kF12), [this] { wants_screenshot_ = true; });
    add("Save", "Save photo…", with_control(Key::kP), [this] {
        picture_.set_photo(true);
        const BrowserDesc where{.title = "Save photo",
                                .action = "Save",
                                .writes = true,
                                .extensions = {".png"},
                                .name = document_.name().stem().string() + ".png",
                                .hint = "It is rendered at the size and quality of the photo bar"};
        document_.choose_file(where, [this](const std::filesystem::path& path) {
            photo_.save(path);
            return Result<>();
        });
    });
    add("Save", "Quit", with_control(Key::kQ), [this] { document_.quit(); }).after_line = true;
}

void Sandbox::list_edit_actions() {
    const auto travel = [this](void (LiveWorld::*in_time)()) {
        return [this, in_time] {
            modeler_.reset();
            (live().*in_time)();
        };
    };
    // An undo that is under way may yet make a redo possible, so the keys stay enabled meanwhile.
    const bool can_redo = live().engine().can_redo() || live().busy();
    add("Edit", "Undo", with_control(Key::kZ), travel(&LiveWorld::undo)).enabled =
        live().engine().can_undo() || live().busy();
    add("Edit", "Redo", with_control(Key::kY), travel(&LiveWorld::redo)).enabled = can_redo;
    add("Edit", "Redo", with_control_shift(Key::kZ), travel(&LiveWorld::redo)).in_menu = false;

    const bool selected = editable() && !modeler_.selection().empty() && !modeler_.carried();
    add("Edit", "Cut", with_control(Key::kX), [this] { report(modeler_.cut(live())); }).enabled = selected;
    actions_.back().after_line = true;
    add("Edit", "Copy", with_control(Key::kC), [this] { report(modeler_.copy(live())); }).enabled = selected;
    add("Edit", "Paste", with_control(Key::kV), [this] {
        choose(Tool::kSelect);
        report(modeler_.paste(live()));
    }).enabled = editable() && modeler_.can_paste();
    add("Edit", "Delete", plain(Key::kDelete), [this] {
        report(modeler_.selection().erase(live()));
    }).enabled = selected;
    add("Edit", "Select all", with_control(Key::kA), [this] {
        choose(Tool::kSelect);
        report(modeler_.select_all(live()));
    }).enabled = editable();
    add("Edit", "Place a model…", with_control(Key::kI), [this] {
        const BrowserDesc what{
            .title = "Place a model", .action = "Place", .hint = "A model, a mesh, a save or a scene file"};
        document_.choose_file(what, [this](const std::filesystem::path& path) {
            choose(Tool::kSelect);
            return modeler_.carry_file(app_.device(), live(), path.string());
        });
    }).enabled = editable();
    add("Edit", "Mirror plane", with_control(Key::kM), [this] {
        brush_.mirror = brush_.mirror ? std::nullopt : std::optional(middle_mirror(0));
    }).checked = brush_.mirror.has_value();
    actions_.back().after_line = true;
}

void Sandbox::list_selection_actions() {
    const bool carries = modeler_.carried() != nullptr;
    const bool selected = editable() && !modeler_.selection().empty() && !carries;
    add("Selection", "Move", with_control(Key::kL), [this] { report(modeler_.move(live())); }).enabled =
        selected;
    const auto reorient = [&](const char* label, std::optional<Shortcut> shortcut, Reorientation how) {
        add("Selection", label, shortcut, [this, how] { report(modeler_.reorient(live(), how)); }).enabled =
            selected || carries;
    };
    reorient("Turn", with_control(Key::kR), Reorientation::kTurn);
    reorient("Tip over", with_control(Key::kT), Reorientation::kTip);
    reorient("Flip x", with_control(Key::kF), Reorientation::kFlipX);
    reorient("Flip y", {}, Reorientation::kFlipY);
    reorient("Flip z", with_control_shift(Key::kF), Reorientation::kFlipZ);
    add("Selection", "Copy across the mirror", with_control(Key::kD), [this] {
        if (!brush_.mirror) brush_.mirror = middle_mirror(0);
        report(modeler_.copy_across(live(), *brush_.mirror));
    }).enabled = selected;
    const auto nudge = [&](const char* label, Shortcut shortcut, Int3 by) {
        add("Selection", label, shortcut, [this, by] { report(modeler_.nudge(live(), by)); }).enabled =
            selected;
    };
    nudge("x - 1", with_alt(Key::kLeft), {-1, 0, 0});
    actions_.back().after_line = true;
    nudge("x + 1", with_alt(Key::kRight), {1, 0, 0});
    nudge("y - 1", plain(Key::kPageDown), {0, -1, 0});
    nudge("y + 1", plain(Key::kPageUp), {0, 1, 0});
    nudge("z - 1", with_alt(Key::kUp), {0, 0, -1});
    nudge("z + 1", with_alt(Key::kDown), {0, 0, 1});
}

void Sandbox::list_view_actions() {
    add("View", walking() ? "First or third person" : "Orbit", plain(Key::kTab), [this] {
        if (walking()) {
            player_input::switch_view(live().engine());
        } else {
            document_.camera_controller().toggle_orbit(live().world());
        }
    }).checked = !walking() && document_.camera_controller().orbiting();
    add("View", "Walk", plain(Key::kK), [this] { toggle_walking(); }).checked = walking();
    add("View", "First view", plain(Key::kHome), [this] { document_.camera_controller().go_home(); });
    add("View", "Grid", with_control(Key::kG), [this] { picture_.set_grid(!picture_.grid()); }).checked =
        picture_.grid();
    actions_.back().after_line = true;
    add("View", "Wireframe", plain(Key::kG), [this] {
        picture_.set_wireframe(!picture_.wireframe());
    }).checked = picture_.wireframe();
    add("View", "Next way to draw", plain(Key::kM), [this] {
        const size_t next = (static_cast<size_t>(picture_.method()) + 1) % kMethodNames.size();
        picture_.set_method(static_cast<DrawMethod>(next));
        notices_.tell(fmt::format("Method: {}", kMethodNames[next]));
    }).in_menu = false;
    for (size_t i = 0; i < kMethodNames.size(); ++i) {
        const auto method = static_cast<DrawMethod>(i);
        add("Draw as", kMethodNames[i], {}, [this, method] { picture_.set_method(method); }).checked =
            picture_.method() == method;
    }
    for (size_t i = 0; i < kPresetNames.size(); ++i) {
        const auto preset = static_cast<Preset>(i);
        add("Light", kPresetNames[i], {}, [this, preset] { picture_.set_preset(preset); }).checked =
            picture_.preset() == preset;
    }
    add("Window", "Photo mode", plain(Key::kF4), [this] { picture_.set_photo(!picture_.photo()); }).checked =
        picture_.photo();
    actions_.back().after_line = true;
    add("Window", "Scan viewer", with_control(Key::kB), [this] { document_.return_to_scan(); }).enabled =
        document_.has_scan();
    add("Window", "Hide the panels", plain(Key::kF2), [this] { shows_panels_ = !shows_panels_; });
    add("Window", "Timings", plain(Key::kF3), [this] { toggle(RightPanel::kTimings); }).checked =
        right_panel_ == RightPanel::kTimings;
    add("Window", "Fullscreen", plain(Key::kF11), [this] {
        app_.set_fullscreen(!app_.fullscreen());
    }).checked = app_.fullscreen();
}

void Sandbox::list_world_actions() {
    // On foot, Space jumps.
    const std::optional<Shortcut> pause =
        !walking() || live().paused() ? std::optional(plain(Key::kSpace)) : std::nullopt;
    add("World", "Pause", pause, [this] { live().set_paused(!live().paused()); }).checked = live().paused();
    add("World", "Run one tick", plain(Key::kN), [this] { live().step(); });
    add("World", "Collapse", {}, [this] {
        live().engine().set_collapse(!live().engine().collapses());
    }).checked = live().engine().collapses();
    add("World", "Map", plain(Key::kJ), [this] { toggle_map(); }).enabled = live().world().endless();
}

void Sandbox::show_menus() {
    Ui& ui = app_.ui();
    const auto items = [&](std::string_view group) { show_menu_items(app_, actions_, group); };
    const auto submenu = [&](std::string_view group) { ui.menu(group, [&] { items(group); }); };
    const auto recent = [&] {
        const std::vector<std::filesystem::path> files = recent_files();
        for (const std::filesystem::path& file : files) {
            const std::string folder = file.parent_path().filename().string();
            if (ui.menu_item(file.filename().string(), {.key = folder})) document_.open(file.string());
        }
        if (files.empty()) ui.menu_item("None yet", {.enabled = false});
    };
    ui.menu_bar([&] {
        ui.menu("File", [&] {
            items("File");
            ui.menu("Recent files", recent);
            items("Save");
        });
        ui.menu("Edit", [&] {
            items("Edit");
            submenu("Selection");
        });
        ui.menu("View", [&] {
            items("View");
            submenu("Draw as");
            submenu("Light");
            items("Window");
        });
        ui.menu("World", [&] {
            items("World");
            ui.separator();
            show_hour();
        });
        submenu("Help");
    });
}

void Sandbox::show_hour() {
    Sky& sky = live().engine().notes().sky;
    const double now = sky.after(static_cast<double>(live().world().tick()) / kTicksPerSecond).hour;
    if (double hour = now; app_.ui().slider("Hour", hour, 0, 24)) {
        sky.hour = std::fmod(sky.hour + hour - now + 48, 24);
        sky.sun.reset();
    }
}

}  // namespace scree::sandbox
