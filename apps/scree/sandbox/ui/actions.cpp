#include "sandbox/ui/actions.h"

#include <algorithm>
#include <cassert>

namespace scree::sandbox {
namespace {

Key key_on_layout(const Shortcut& shortcut, const Input& input) {
    return shortcut.key <= Key::kZ && !shortcut.control ? input.shortcut(shortcut.key) : shortcut.key;
}

}  // namespace

std::string Shortcut::label(const Input& input) const {
    // With Control held, Input names a letter by what is printed on it.
    const std::string name = control && key <= Key::kZ
                                 ? std::string(1, static_cast<char>('A' + static_cast<int>(key)))
                                 : input.label(key_on_layout(*this, input));
    return std::string(control ? "Ctrl+" : "") + (alt ? "Alt+" : "") + (shift ? "Shift+" : "") + name;
}

// Shift alone is ignored, since it is held to move faster.
bool Shortcut::pressed(const Input& input) const {
    return input.pressed(key_on_layout(*this, input)) && input.down(Key::kControl) == control &&
           input.down(Key::kAlt) == alt && (!control || input.down(Key::kShift) == shift);
}

void run_pressed(std::span<const Action> actions, const Input& input) {
    const auto found = std::ranges::find_if(actions, [&](const Action& action) {
        return action.enabled && action.shortcut && action.shortcut->pressed(input);
    });
    if (found != actions.end()) found->run();
}

void show_menu_items(App& app, std::span<const Action> actions, std::string_view group) {
    for (const Action& action : actions) {
        if (action.group != group || !action.in_menu) continue;
        if (action.after_line) app.ui().separator();
        const std::string key = action.shortcut ? action.shortcut->label(app.input()) : "";
        if (app.ui().menu_item(action.label, {key, action.checked, action.enabled})) action.run();
    }
}

void show_button(App& app, std::span<const Action> actions, std::string_view label, std::string_view hint) {
    const auto action = std::ranges::find(actions, label, &Action::label);
    assert(action != actions.end());
    std::string tip(hint);
    if (action->shortcut) tip = action->shortcut->label(app.input()) + (hint.empty() ? "" : ": ") + tip;
    if (app.ui().button(label, {.selected = action->checked, .enabled = action->enabled, .hint = tip}))
        action->run();
}

}  // namespace scree::sandbox
