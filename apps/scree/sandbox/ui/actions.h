// One list of actions feeds the menus, the keys and the help, so the three cannot disagree.
#pragma once

#include <scree/app.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace scree::sandbox {

struct Shortcut {
    Key key = Key::kA;
    bool control = false;
    bool shift = false;
    bool alt = false;

    /// As on the user's keyboard, such as "Ctrl+Shift+S".
    [[nodiscard]] std::string label(const Input& input) const;
    [[nodiscard]] bool pressed(const Input& input) const;
};

struct Action {
    std::string_view group;  ///< Its menu or submenu, and its heading in the help.
    std::string label;
    std::optional<Shortcut> shortcut;
    std::function<void()> run;
    bool enabled = true;
    bool checked = false;
    bool after_line = false;  ///< A separator comes before it in the menu.
    bool in_menu = true;
};

/// Runs the enabled action whose shortcut was pressed, if any.
void run_pressed(std::span<const Action> actions, const Input& input);
/// The items of one group, for an open menu.
void show_menu_items(App& app, std::span<const Action> actions, std::string_view group);
/// A button that runs the action with this label.
void show_button(App& app, std::span<const Action> actions, std::string_view label,
                 std::string_view hint = {});

}  // namespace scree::sandbox
