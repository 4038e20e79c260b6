#include <scree/input.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace scree {
namespace {

// In the order of Key, from kSpace on.
constexpr auto kKeyNames = std::to_array<std::string_view>({
    // clang-format off
    "Space", "-", "=", "[", "]", ",", ".", ";", "'", "\\", "`", "/",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Esc", "Enter", "Tab", "Backspace", "Delete", "Home", "End", "Page Up", "Page Down",
    "Left", "Right", "Up", "Down", "Shift", "Ctrl", "Alt", "Left button", "Right button", "Middle button",
    "A", "B", "X", "Y", "LB", "RB", "Back", "Start",
    "D-pad up", "D-pad down", "D-pad left", "D-pad right", "Left stick", "Right stick",
    // clang-format on
});
static_assert(Key::kSpace + (kKeyNames.size() - 1) == Key::kPadRightStick);

std::string us_label(Key key) {
    constexpr std::string_view kCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const auto index = static_cast<size_t>(key);
    if (key > Key::kPadRightStick) return {};
    return std::string(key < Key::kSpace ? kCharacters.substr(index, 1)
                                         : kKeyNames[index - kCharacters.size()]);
}

bool is_modifier(Key key) { return key >= Key::kShift && key <= Key::kAlt; }
bool is_mouse_button(Key key) { return key >= Key::kMouseLeft && key <= Key::kMouseMiddle; }

}  // namespace

void Input::advance(bool typing, const std::function<bool(Point)>& on_interface) {
    frame_ = {};
    while (!queue_.empty()) {
        const auto* next = std::get_if<KeyEvent>(&queue_.front());
        if (next == nullptr) {
            take_next();
            continue;
        }
        const KeyEvent event = *next;
        const bool click = is_mouse_button(event.key);
        const bool ordered =
            one_press_per_frame_ || typing || (click && on_interface && on_interface(pointer_));
        if (ordered && must_wait(event, typing)) return;
        take_next();
        if (!ordered) {
            if (pressed(event.key)) frame_.latched.set(static_cast<size_t>(event.key));
            continue;
        }
        // A button's release counts as much as its press: where it happens decides what was clicked.
        if ((event.down || click) && !is_modifier(event.key) && !is_text(event.key, typing)) {
            take_text_of(event.key);
            return;
        }
    }
}

// The text that a key made belongs to its frame, and not to a text field that the key opens.
void Input::take_text_of(Key key) {
    if (key <= Key::kSlash && !queue_.empty() && std::holds_alternative<TextEvent>(queue_.front()))
        take_next();
}

double Input::axis(Axis axis) const {
    const auto index = static_cast<size_t>(axis);
    if (axis >= Axis::kLeftTrigger) return std::max(axes_[index], 0.0);
    const double tilt = std::hypot(axes_[index], axes_[index ^ 1]);  // With the stick's other axis.
    if (tilt <= kStickDeadZone) return 0;
    return axes_[index] / tilt * std::min((tilt - kStickDeadZone) / (1 - kStickDeadZone), 1.0);
}

std::string Input::label(Key key) const {
    const auto found = labels_.find(key);
    return found != labels_.end() ? found->second : us_label(key);
}

Key Input::shortcut(Key letter, std::span<const Key> taken) const {
    // A taken key leaves its own letter unused, so a command that it displaces gets that letter's key. On
    // Dvorak, O is at the place of S, and moves to the key labelled S. That key may be taken in turn.
    Key key = letter;
    for (size_t step = 0; step <= taken.size(); ++step) {
        const std::string wanted = us_label(key);
        const auto found = std::ranges::find_if(labels_, [&](const auto& at) { return at.second == wanted; });
        if (found != labels_.end()) key = found->first;
        if (std::ranges::count(taken, key) == 0) return key;
    }
    return letter;
}

bool Input::is_text(Key key, bool typing) const {
    return typing && !down(Key::kControl) && (key <= Key::kSlash || key == Key::kShift);
}

bool Input::must_wait(const KeyEvent& event, bool typing) const {
    if (is_text(event.key, typing)) return false;
    const bool follows_wheel_or_text = frame_.wheel != 0 || !frame_.text.empty();
    return changed(event.key) || follows_wheel_or_text;
}

void Input::take_key(const KeyEvent& event) {
    if (has(held_, event.key) == event.down) return;
    const auto index = static_cast<size_t>(event.key);
    held_.set(index, event.down);
    (event.down ? frame_.pressed : frame_.released).set(index);
    if (!event.down) return;
    frame_.presses.push_back(
        {event.key, pointer_, has(held_, Key::kShift), has(held_, Key::kControl), has(held_, Key::kAlt)});
}

void Input::take_next() {
    const Event event = std::move(queue_.front());
    queue_.pop_front();
    const auto move_by = [this](Point by) {
        frame_.motion = {frame_.motion.x + by.x, frame_.motion.y + by.y};
    };
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        take_key(*key);
    } else if (const auto* moved = std::get_if<AxisEvent>(&event)) {
        axes_[static_cast<size_t>(moved->axis)] =
            std::isnan(moved->value) ? 0 : std::clamp(moved->value, -1.0, 1.0);
    } else if (const auto* layout = std::get_if<LayoutEvent>(&event)) {
        labels_ = layout->labels;
    } else if (const auto* pointer = std::get_if<PointerEvent>(&event)) {
        move_by({pointer->position.x - pointer_.x, pointer->position.y - pointer_.y});
        pointer_ = pointer->position;
    } else if (const auto* motion = std::get_if<MotionEvent>(&event)) {
        move_by(motion->by);
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
        frame_.wheel += wheel->notches;
    } else if (const auto* text = std::get_if<TextEvent>(&event)) {
        frame_.text += text->character;
    } else if (const auto* drop = std::get_if<DropEvent>(&event)) {
        frame_.dropped.push_back(drop->path);
    } else {
        frame_.close_requested = true;
    }
}

}  // namespace scree
