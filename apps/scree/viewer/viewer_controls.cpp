// The viewer's keys, and the panels that offer the same commands to the mouse.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sandbox/paths.h"
#include "viewer/viewer.h"

namespace scree::sandbox {
namespace {

/// What one press of a key moves, as a share of the whole range.
constexpr double kLevelStep = 0.01;
constexpr double kCutStep = 0.02;

/// Off, then each side in turn.
std::optional<cli::Cut> next_cut(const std::optional<cli::Cut>& cut) {
    if (!cut) return cli::Cut{};
    if (cut->side + 1 == cli::kScanSides.size()) return std::nullopt;
    return cli::Cut{cut->side + 1, cut->share};
}

}  // namespace

void Viewer::handle_keys() {
    const Input& input = app_.input();
    if (input.down(Key::kControl)) {
        if (input.pressed(Key::kO)) ask(Dialog::kOpen);
        if (input.pressed(Key::kS)) export_mesh();
        if (input.pressed(Key::kQ)) exit_ = Exit::kQuit;
        return;
    }
    const auto steps = [&](Key less, Key more) {
        return (input.pressed(more) ? 1 : 0) - (input.pressed(less) ? 1 : 0);
    };
    if (const int step = steps(Key::kLeftBracket, Key::kRightBracket); step != 0) {
        set_level(loaded_.level + step * kLevelStep * (loaded_.scan.max - loaded_.scan.min));
    }
    if (input.pressed(input.shortcut(Key::kL))) ask(Dialog::kLevel);
    if (input.pressed(input.shortcut(Key::kC))) cut_ = next_cut(cut_);
    if (cut_) cut_->share = std::clamp(cut_->share + steps(Key::kComma, Key::kPeriod) * kCutStep, 0.0, 1.0);
    if (input.pressed(input.shortcut(Key::kG))) picture_.set_wireframe(!picture_.wireframe());
    if (input.pressed(input.shortcut(Key::kP))) to_sandbox();
    if (input.pressed(Key::kHome)) camera_controller_.go_home();

    if (input.pressed(Key::kF1) || input.pressed(input.shortcut(Key::kH))) shows_help_ = !shows_help_;
    if (input.pressed(Key::kF2)) shows_panels_ = !shows_panels_;
    if (input.pressed(Key::kF3)) shows_resolution_ = !shows_resolution_;
    if (input.pressed(Key::kF11)) app_.set_fullscreen(!app_.fullscreen());
    if (input.pressed(Key::kF12)) wants_screenshot_ = true;
    if (input.pressed(Key::kEscape)) {
        shows_help_ = false;
        shows_panels_ = true;
        notices_.dismiss();
    }
}

void Viewer::show_panels() {
    if (shows_panels_) {
        show_toolbar();
        show_level();
        show_cut();
    }
    if (shows_resolution_) show_resolution();
    notices_.show(app_.ui(), frame_.seconds);
    if (shows_help_) show_help();
    if (dialog_ != Dialog::kNone) app_.ui().dialog(question(), [&] { show_dialog(); });
}

void Viewer::show_toolbar() {
    Ui& ui = app_.ui();
    const auto buttons = [&] {
        if (ui.button("Open", {.hint = "Ctrl+O, or drop a file on the window"})) ask(Dialog::kOpen);
        const ButtonDesc save{.enabled = !exporting_.valid(),
                              .hint = "Ctrl+S: writes the surface as it is shown, in millimeters"};
        if (ui.button("Save STL", save)) export_mesh();
        if (ui.button("Sandbox", {.hint = "P: turns the scan into cells at this level, to play with"}))
            to_sandbox();
        ui.separator();
        const bool wireframe = picture_.wireframe();
        if (ui.button("Wireframe", {.selected = wireframe, .hint = "G"})) picture_.set_wireframe(!wireframe);
        if (ui.button("Screenshot", {.hint = "F12"})) wants_screenshot_ = true;
        if (ui.button("Help", {.selected = shows_help_, .key = "F1"})) shows_help_ = !shows_help_;
    };
    ui.panel("toolbar", {.anchor = Anchor::kTopLeft}, [&] { ui.row(buttons); });
}

void Viewer::show_level() {
    Ui& ui = app_.ui();
    const Scan& scan = loaded_.scan;
    const auto presets = [&] {
        // Only a CT in Hounsfield units has values on both sides of these.
        const Result<double> skin = choose_level(scan, "skin");
        const Result<double> bone = choose_level(scan, "bone");
        if (skin && ui.button("Skin", {.selected = loaded_.level == *skin})) loaded_.level = *skin;
        if (skin && bone && ui.button("Bone", {.selected = loaded_.level == *bone})) loaded_.level = *bone;
        if (ui.button("Type", {.key = "L", .hint = "Takes an exact level"})) ask(Dialog::kLevel);
        ui.text(fmt::format("{} triangles", session_->view.triangles()), TextStyle::kDim);
    };
    ui.panel("level", {.anchor = Anchor::kBottomLeft}, [&] {
        ui.row(presets);
        double level = loaded_.level;
        if (ui.histogram_slider("Level", level, scan.min, scan.max, histogram_)) set_level(level);
    });
}

void Viewer::show_cut() {
    Ui& ui = app_.ui();
    const auto buttons = [&] {
        for (size_t side = 0; side < cli::kScanSides.size(); ++side) {
            std::string label(cli::kScanSides[side].name);
            label.front() = static_cast<char>(std::toupper(label.front()));
            const bool chosen = cut_ && cut_->side == side;
            if (!ui.button(label, {.selected = chosen})) continue;
            cut_ = cli::Cut{side, cut_.value_or(cli::Cut{}).share};
            if (chosen) cut_.reset();
        }
    };
    ui.panel("cut", {.anchor = Anchor::kRight}, [&] {
        ui.text("Cut away", TextStyle::kDim);
        buttons();
        if (cut_) ui.slider("Depth", cut_->share, 0.0, 1.0);
    });
}

void Viewer::show_resolution() {
    Ui& ui = app_.ui();
    ui.panel("resolution", {.anchor = Anchor::kTopRight}, [&] { picture_.show_percent(ui, frame_); });
}

void Viewer::show_help() {
    const Input& input = app_.input();
    const auto letter = [&](Key key) { return input.label(input.shortcut(key)); };
    const auto pair = [&](Key first, Key second) { return input.label(first) + "  " + input.label(second); };
    const std::vector<std::vector<std::string>> keys{
        {"Left or right button", "Turn the scan; with Ctrl, pan"},
        {"Middle button, wheel", "Pan, zoom"},
        {"Home", "Return to the first view"},
        {pair(Key::kLeftBracket, Key::kRightBracket) + ",  " + letter(Key::kL),
         "Lower or raise the level; type one"},
        {letter(Key::kC) + "  and  " + pair(Key::kComma, Key::kPeriod),
         "Cut from the next side; less or more deeply"},
        {letter(Key::kG), "Wireframe"},
        {letter(Key::kP), "Play with the scan in the sandbox"},
        {"Ctrl+S,  Ctrl+O", "Save an STL; open (or drop a file)"},
        {"F1,  F2,  F3", "This help; hide the panels; resolution"},
        {"F11,  F12,  Ctrl+Q", "Fullscreen; screenshot; quit"},
    };
    Ui& ui = app_.ui();
    ui.panel("help", {.anchor = Anchor::kCenter}, [&] {
        ui.text("Controls", TextStyle::kHeading);
        ui.table(keys, TextStyle::kAccent);
        ui.text("Scree is not for diagnosis.", TextStyle::kDim);
        if (ui.button("Close", {.key = "Esc"})) shows_help_ = false;
    });
}

std::string_view Viewer::question() const {
    if (dialog_ == Dialog::kNone) return {};
    if (dialog_ == Dialog::kLevel) return "Level";
    return dialog_ == Dialog::kOpen ? "Open" : "Opening";
}

void Viewer::ask(Dialog dialog) {
    dialog_ = dialog;
    typed_.clear();
}

void Viewer::show_dialog() {
    Ui& ui = app_.ui();
    if (dialog_ == Dialog::kOpening) {
        ui.text(opening_.input, TextStyle::kDim);
        return;
    }
    ui.text(dialog_ == Dialog::kOpen
                ? "The path of a scan, or of a world for the sandbox"
                : fmt::format("A number from {:g} to {:g}", loaded_.scan.min, loaded_.scan.max),
            TextStyle::kDim);
    ui.text_field("answer", typed_);
    const auto pressed = [&](Key key) { return ui.wants_keys() && app_.input().pressed(key); };
    ui.row([&] {
        if (ui.button("OK", {.selected = true, .key = "Enter"}) || pressed(Key::kEnter)) take_answer();
        if (ui.button("Cancel", {.key = "Esc"}) || pressed(Key::kEscape)) dialog_ = Dialog::kNone;
    });
}

void Viewer::take_answer() {
    const std::string answer = typed_path(typed_);
    if (answer.empty()) return;
    if (dialog_ == Dialog::kOpen) {
        open({.input = answer}, false);
        return;
    }
    dialog_ = Dialog::kNone;
    const Result<double> level = choose_level(loaded_.scan, answer);
    if (notices_.check(Topic::kOpen, level)) loaded_.level = *level;
}

}  // namespace scree::sandbox
