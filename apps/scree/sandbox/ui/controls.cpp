// The sandbox's keys, and the panels that offer the same commands to the mouse.
#include <fmt/format.h>

#include <array>
#include <cctype>
#include <cmath>

#include "sandbox/player_input.h"
#include "sandbox/sandbox.h"

namespace scree::sandbox {
namespace {

struct ToolButton {
    Tool tool;
    std::string_view label;
    Key key;
    std::string_view hint;
};

constexpr std::array<ToolButton, 10> kTools{{
    {Tool::kPour, "Pour", Key::kP, "Streams a loose material while the button is held"},
    {Tool::kBuild, "Build", Key::kB, "Adds the material; drag to draw a wall or a bridge"},
    {Tool::kDig, "Dig", Key::kX, "Removes cells; hold to tunnel"},
    {Tool::kPaint, "Paint", Key::kC, "Colors cells, which keep their material"},
    {Tool::kSoften, "Soften", Key::kI, "Wears down smooth terrain's bumps, and fills its hollows"},
    {Tool::kSpring, "Spring", Key::kT, "Places an emitter of a loose material, which keeps running"},
    {Tool::kDrain, "Drain", Key::kR, "Places a drain, which takes away all that is loose"},
    {Tool::kRemove, "Remove", Key::kU, "Removes the spring or drain nearest to the pointer, outlined in red"},
    {Tool::kBlast, "Blast", Key::kF, "Sets off an explosion"},
    {Tool::kThrow, "Throw", Key::kO, "Throws a ring, or with the cube a crate"},
}};

struct MethodButton {
    std::string_view label;
    std::string_view hint;
};

/// In the order of DrawMethod.
constexpr std::array<MethodButton, 4> kMethods{{
    {"Rays", "Marches rays through the cells. M takes the next method."},
    {"Cubes", "A mesh with a quad for each face. M takes the next method."},
    {"Greedy", "A mesh of merged faces. M takes the next method."},
    {"Smooth", "A mesh by marching cubes. M takes the next method."},
}};

constexpr int kMaterialKeys = 9;

std::string capitalized(std::string name) {
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name;
}

std::string movement_labels(const Input& input) {
    return fmt::format("{} {} {} {}", input.label(Key::kW), input.label(Key::kA), input.label(Key::kS),
                       input.label(Key::kD));
}

// `text`, with each capital replaced by the label of that letter's shortcut.
std::string shortcut_labels(const Input& input, std::string_view text) {
    std::string labels;
    for (const char character : text) {
        const bool letter = character >= 'A' && character <= 'Z';
        labels +=
            letter ? input.label(input.shortcut(Key::kA + (character - 'A'))) : std::string(1, character);
    }
    return labels;
}

std::string mebibytes(uint64_t bytes) { return fmt::format("{} MiB", (bytes + (1 << 19)) >> 20); }

}  // namespace

void Sandbox::handle_shortcuts() {
    const Input& input = app_.input();
    const bool shift = input.down(Key::kShift);
    if (input.pressed(Key::kZ) && !shift) document_.live().undo();
    if (input.pressed(Key::kY) || (input.pressed(Key::kZ) && shift)) document_.live().redo();
    if (input.pressed(Key::kS) && !shift) document_.save();
    if (input.pressed(Key::kS) && shift) document_.ask_where_to_save();
    if (input.pressed(Key::kO)) document_.ask_what_to_open();
    if (input.pressed(Key::kQ)) document_.quit();
}

void Sandbox::handle_keys() {
    const Input& input = app_.input();
    LiveWorld& live = document_.live();
    const MaterialTable& materials = live.world().materials();
    const std::vector<const Material*> bar = bar_materials(materials);
    for (int i = 0; i < kMaterialKeys && i < std::ssize(bar); ++i) {
        if (input.pressed(Key::k1 + i)) brush_.choose(*bar[i]);
    }
    for (const ToolButton& tool : kTools) {
        if (input.pressed(input.shortcut(tool.key))) brush_.choose(tool.tool, materials);
    }
    if (input.pressed(input.shortcut(Key::kV))) brush_.cube = !brush_.cube;
    if (input.pressed(Key::kLeftBracket)) brush_.grow(-1);
    if (input.pressed(Key::kRightBracket)) brush_.grow(1);

    if (input.pressed(input.shortcut(Key::kL))) brush_.smooth = !brush_.smooth;
    handle_view_keys();
    if (input.pressed(Key::kF1) || input.pressed(input.shortcut(Key::kH))) shows_help_ = !shows_help_;
    if (input.pressed(Key::kF2)) shows_panels_ = !shows_panels_;
    if (input.pressed(Key::kF3)) shows_timings_ = !shows_timings_;
    if (input.pressed(Key::kF5)) document_.reload();
    if (input.pressed(Key::kF11)) app_.set_fullscreen(!app_.fullscreen());
    if (input.pressed(Key::kF12)) wants_screenshot_ = true;
    if (input.pressed(Key::kMouseLeft) && !app_.ui().wants_pointer()) shows_help_ = false;
    if (input.pressed(Key::kEscape)) {
        shows_help_ = false;
        shows_panels_ = true;
        notices_.dismiss();
    }
}

void Sandbox::handle_view_keys() {
    const Input& input = app_.input();
    LiveWorld& live = document_.live();
    if (input.pressed(input.shortcut(Key::kK))) toggle_walking();
    if (input.pressed(input.shortcut(Key::kJ))) toggle_map();
    if (input.pressed(Key::kF4)) picture_.set_photo(!picture_.photo());
    if (input.pressed(Key::kSpace) && (!walking() || live.paused())) live.set_paused(!live.paused());
    if (input.pressed(input.shortcut(Key::kN))) live.step();
    if (input.pressed(Key::kTab) && !input.down(Key::kAlt)) {
        if (walking()) {
            player_input::switch_view(live.engine());
        } else {
            document_.camera_controller().toggle_orbit(live.world());
        }
    }
    if (input.pressed(Key::kHome)) document_.camera_controller().go_home();
}

void Sandbox::handle_method_keys() {
    const Input& input = app_.input();
    if (input.pressed(input.shortcut(Key::kG))) picture_.set_wireframe(!picture_.wireframe());
    if (!input.pressed(input.shortcut(Key::kM))) return;
    const size_t next = (static_cast<size_t>(picture_.method()) + 1) % kMethods.size();
    picture_.set_method(static_cast<DrawMethod>(next));
    if (!shows_panels_) notices_.tell(fmt::format("Method: {}", kMethods[next].label));
}

void Sandbox::show_panels() {
    Ui& ui = app_.ui();
    if (shows_panels_) {
        show_toolbar();
        show_methods();
        show_light();
        show_cell_size();
        if (!document_.only_functions()) show_brush_bar();
    }
    if (shows_panels_ && !has_drawn_stroke_ && !shows_help_) {
        ui.panel("hint", {.anchor = Anchor::kBottom, .interactive = false}, [&] {
            ui.text(document_.only_functions()
                        ? fmt::format("Drag with the right button to look. {} move.",
                                      movement_labels(app_.input()))
                        : "Hold the left button to pour. Drag with the right one to look.",
                    TextStyle::kAccent);
        });
    }
    notices_.show(ui, frame_.seconds);
    if (shows_timings_) show_timings();
    if (shows_help_) show_help();
}

void Sandbox::show_cameras() {
    Ui& ui = app_.ui();
    CameraController& camera_controller = document_.camera_controller();
    const std::string_view hint = "Tab switches the camera";
    const bool fly =
        ui.button("Fly", {.selected = !walking() && !camera_controller.orbiting(), .hint = hint});
    const bool orbit =
        ui.button("Orbit", {.selected = !walking() && camera_controller.orbiting(), .hint = hint});
    const bool walk = ui.button("Walk", {.selected = walking(), .hint = "K. On foot, Tab switches the view"});
    if (walk || (walking() && (fly || orbit))) toggle_walking();
    if (camera_controller.orbiting() ? fly : orbit) camera_controller.toggle_orbit(document_.live().world());
}

void Sandbox::show_toolbar() {
    Ui& ui = app_.ui();
    LiveWorld& live = document_.live();
    const auto files = [&] {
        if (ui.button("Open", {.hint = "Ctrl+O, or drop a file on the window"})) document_.ask_what_to_open();
        if (ui.button("Save", {.hint = "Ctrl+S; Ctrl+Shift+S saves under another name"})) document_.save();
        if (ui.button("Undo", {.enabled = live.engine().can_undo(), .hint = "Ctrl+Z"})) live.undo();
        if (ui.button("Redo", {.enabled = live.engine().can_redo(), .hint = "Ctrl+Y"})) live.redo();
    };
    const auto time = [&] {
        const bool paused = live.paused();
        if (ui.button("Pause", {.selected = paused, .hint = "Space"})) live.set_paused(!paused);
        if (ui.button("Step", {.hint = "N: runs one tick"})) live.step();
    };
    const auto more = [&] {
        if (live.world().endless() && ui.button("Map", {.key = "J"})) toggle_map();
        if (ui.button("Screenshot", {.hint = "F12"})) wants_screenshot_ = true;
        if (ui.button("Timings", {.selected = shows_timings_, .hint = "F3"}))
            shows_timings_ = !shows_timings_;
        if (ui.button("Help", {.selected = shows_help_, .key = "F1"})) shows_help_ = !shows_help_;
    };
    ui.panel("toolbar", {.anchor = Anchor::kTopLeft}, [&] {
        ui.row([&] {
            files();
            ui.separator();
            time();
            ui.separator();
            show_cameras();
            ui.separator();
            more();
        });
    });
}

void Sandbox::show_methods() {
    Ui& ui = app_.ui();
    const auto buttons = [&] {
        for (size_t i = 0; i < kMethods.size(); ++i) {
            const auto method = static_cast<DrawMethod>(i);
            const ButtonDesc look{.selected = method == picture_.method(), .hint = kMethods[i].hint};
            if (ui.button(kMethods[i].label, look)) picture_.set_method(method);
        }
        ui.separator();
        const bool wireframe = picture_.wireframe();
        if (ui.button("Wireframe", {.selected = wireframe, .key = "G"})) picture_.set_wireframe(!wireframe);
        if (document_.only_functions()) return;
        ui.separator();
        Engine& engine = document_.live().engine();
        const ButtonDesc collapse{.selected = engine.collapses(),
                                  .hint = "Lets what is cut off from its support fall"};
        if (ui.button("Collapse", collapse)) engine.set_collapse(!engine.collapses());
    };
    ui.panel("methods", {.anchor = Anchor::kTopLeft}, [&] { ui.row(buttons); });
}

void Sandbox::show_light() {
    Ui& ui = app_.ui();
    Engine& engine = document_.live().engine();
    const auto controls = [&] {
        constexpr std::array<std::string_view, 4> kNames{"Low", "Default", "High", "Auto"};
        for (size_t i = 0; i < kNames.size(); ++i) {
            const auto preset = static_cast<Preset>(i);
            if (ui.button(kNames[i], {.selected = !picture_.photo() && preset == picture_.preset()})) {
                picture_.set_preset(preset);
                picture_.set_photo(false);
            }
        }
        if (ui.button("Photo",
                      {.selected = picture_.photo(), .key = "F4", .hint = "Stops time, and path traces"})) {
            picture_.set_photo(!picture_.photo());
        }
        Sky& sky = engine.notes().sky;
        const double now = sky.after(static_cast<double>(engine.world().tick()) / kTicksPerSecond).hour;
        if (double hour = now; ui.slider("Hour", hour, 0, 24)) {
            sky.hour = std::fmod(sky.hour + hour - now + 48, 24);
            sky.sun.reset();
        }
        if (!picture_.photo()) return;
        ui.slider("Aperture", aperture_, 0, 8);
        ui.slider("Exposure", exposure_, -4, 4);
    };
    ui.panel("light", {.anchor = Anchor::kTopLeft}, [&] { ui.row(controls); });
}

void Sandbox::show_cell_size() {
    if (document_.given_cell_size() == 0) return;
    Ui& ui = app_.ui();
    const auto controls = [&] {
        double doublings = std::log2(document_.coarseness());
        if (ui.slider("Voxel size, in doublings", doublings, -3, 3))
            document_.set_coarseness(std::exp2(doublings));
        if (ui.button("Reset", {.enabled = document_.coarseness() != 1})) document_.set_coarseness(1);
        ui.text(fmt::format("cell_size = {:.3g}", document_.given_cell_size() * document_.coarseness()),
                TextStyle::kDim);
    };
    ui.panel("cell size", {.anchor = Anchor::kTopLeft}, [&] { ui.row(controls); });
}

void Sandbox::show_brush_bar() {
    Ui& ui = app_.ui();
    const MaterialTable& materials = document_.live().world().materials();
    const auto material_buttons = [&] {
        int number = 0;
        for (const Material* material : bar_materials(materials)) {
            const std::string key = ++number <= kMaterialKeys ? std::to_string(number) : "";
            const ButtonDesc look{.selected = brush_.adds() && material->id == brush_.material,
                                  .key = key,
                                  .swatch = material->look.color};
            if (ui.button(capitalized(material->name), look)) brush_.choose(*material);
        }
    };
    const auto tool_buttons = [&] {
        for (const ToolButton& tool : kTools) {
            const std::string key = app_.input().label(app_.input().shortcut(tool.key));
            const ButtonDesc look{.selected = tool.tool == brush_.tool, .key = key, .hint = tool.hint};
            if (ui.button(tool.label, look)) brush_.choose(tool.tool, materials);
        }
        if (ui.color("Color", brush_.color)) brush_.tool = Tool::kPaint;
        ui.separator();
        if (ui.button("Ball", {.selected = !brush_.cube, .hint = "V switches the shape"}))
            brush_.cube = false;
        if (ui.button("Cube", {.selected = brush_.cube, .hint = "V switches the shape"})) brush_.cube = true;
        const ButtonDesc smooth{
            .selected = brush_.smooth, .key = "L", .hint = "Builds, digs and paints smooth terrain"};
        if (ui.button("Smooth", smooth)) brush_.smooth = !brush_.smooth;
        const ButtonDesc copy{.selected = brush_.copies, .hint = "Throws a copy of the world's first body"};
        if (brush_.tool == Tool::kThrow && ui.button("Copy", copy)) brush_.copies = !brush_.copies;
        ui.slider("Size", brush_.size, 1, kMaxBrushSize);
    };
    ui.panel("materials", {.anchor = Anchor::kBottom}, [&] { ui.row(material_buttons); });
    ui.panel("tools", {.anchor = Anchor::kBottom}, [&] { ui.row(tool_buttons); });
}

void Sandbox::show_timings() {
    Ui& ui = app_.ui();
    const Device& device = app_.device();
    const World& world = document_.live().world();
    std::vector<std::vector<std::string>> rows{
        {"Frames", fmt::format("{:.1f} a second", profiler_.frames_per_second())},
        {"Ticks", fmt::format("{:.0f} a second, at {}", profiler_.ticks_per_second(), world.tick())},
        {"Memory", mebibytes(device.allocated_bytes()) + " of " + mebibytes(device.budget_bytes())},
    };
    std::ranges::move(picture_.describe(frame_), std::back_inserter(rows));
    std::vector<std::vector<std::string>> passes;
    for (const PassTime& pass : profiler_.passes()) {
        passes.push_back({capitalized(pass.name), fmt::format("{:.2f} ms", pass.ms)});
    }
    ui.panel("timings", {.anchor = Anchor::kTopRight}, [&] {
        ui.text(device.info().name, TextStyle::kAccent);
        ui.table(rows);
        ui.text("GPU time in a frame", TextStyle::kAccent);
        ui.table(passes);
        picture_.show_percent(ui, frame_);
    });
}

void Sandbox::show_help() {
    const Input& input = app_.input();
    const auto letters = [&](std::string_view text) { return shortcut_labels(input, text); };
    const auto pair = [&](Key first, Key second) { return input.label(first) + " " + input.label(second); };
    const std::vector<std::vector<std::string>> keys{
        {"Left button", "Use the tool"},
        {letters("P  B  X  C"), "Pour, build, dig, paint"},
        {letters("T  R  U  F"), "Spring, drain, remove one of those; blast"},
        {letters("L,  I,  O"), "Cells or smooth terrain; soften; throw"},
        {"1 to 9", "Choose a material"},
        {pair(Key::kLeftBracket, Key::kRightBracket) + "  or Ctrl+wheel", "Brush size"},
        {letters("V"), "Ball or cube"},
        {"Right button", "Look around; with Ctrl, pan"},
        {"Middle button, wheel", "Pan, zoom"},
        {movement_labels(input) + ",  " + pair(Key::kQ, Key::kE), "Move, go down and up; Shift is faster"},
        {"Tab,  Home", "Fly or orbit; return to the first view"},
        {letters("K"), "Walk or fly. On foot, Space jumps and Tab switches the view"},
        {letters("J"), "The map of a valley"},
        {letters("M,  G"), "Rays, cubes, greedy or smooth; wireframe"},
        {"Space,  " + letters("N"), "Pause; run one tick"},
        {"Ctrl+Z,  Ctrl+Y", "Undo, redo"},
        {"Ctrl+S,  Ctrl+Shift+S", "Save, save as"},
        {"Ctrl+O,  F5", "Open (or drop a file); reload"},
        {"F1,  F2,  F3", "This help; hide the panels; timings and resolution"},
        {"F4,  F11,  F12,  Ctrl+Q", "Photo mode; fullscreen; screenshot; quit"},
    };
    Ui& ui = app_.ui();
    ui.panel("help", {.anchor = Anchor::kCenter}, [&] {
        ui.text("Controls", TextStyle::kHeading);
        ui.table(keys, TextStyle::kAccent);
        if (ui.button("Close", {.key = "Esc"})) shows_help_ = false;
    });
}

}  // namespace scree::sandbox
