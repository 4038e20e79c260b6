// Module: app
// Keys, pointer, gamepads and dropped files. Part of the target scree::app.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace scree {

/// Keys are named by their place on a US keyboard, so WASD is one cluster on every layout. While Control
/// is held, a letter is the one printed on the key, as shortcuts need.
enum class Key : uint8_t {
    // clang-format off
    kA, kB, kC, kD, kE, kF, kG, kH, kI, kJ, kK, kL, kM, kN, kO, kP, kQ, kR, kS, kT, kU, kV, kW, kX, kY, kZ,
    k0, k1, k2, k3, k4, k5, k6, k7, k8, k9,
    kSpace, kMinus, kEqual, kLeftBracket, kRightBracket, kComma, kPeriod,
    kSemicolon, kApostrophe, kBackslash, kGrave, kSlash,
    kF1, kF2, kF3, kF4, kF5, kF6, kF7, kF8, kF9, kF10, kF11, kF12,
    kEscape, kEnter, kTab, kBackspace, kDelete, kHome, kEnd, kPageUp, kPageDown, kLeft, kRight, kUp, kDown,
    kShift, kControl, kAlt,
    kMouseLeft, kMouseRight, kMouseMiddle,
    // A gamepad's buttons, by their place on an Xbox controller. The last two are clicks of the sticks.
    kPadA, kPadB, kPadX, kPadY, kPadLeftBumper, kPadRightBumper, kPadBack, kPadStart,
    kPadUp, kPadDown, kPadLeft, kPadRight, kPadLeftStick, kPadRightStick,
    // clang-format on
};

/// The keys that usually move a player or a camera.
inline constexpr std::array kMovementKeys{Key::kW, Key::kA, Key::kS, Key::kD, Key::kQ, Key::kE};

/// A gamepad's sticks and triggers.
enum class Axis : uint8_t { kLeftX, kLeftY, kRightX, kRightY, kLeftTrigger, kRightTrigger };
inline constexpr size_t kAxisCount = 6;
/// A stick that is nearer than this to its center counts as centered.
inline constexpr double kStickDeadZone = 0.2;

/// The key `steps` after `first`, among the letters, the digits or the function keys.
constexpr Key operator+(Key first, int steps) { return static_cast<Key>(static_cast<int>(first) + steps); }

/// In pixels from the window's top left corner.
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(const Point&, const Point&) = default;
};

struct KeyEvent {
    Key key = Key::kA;
    bool down = true;
};
/// A gamepad's axis moved. `value` has the range of Input::axis, before the dead zone is applied.
struct AxisEvent {
    Axis axis = Axis::kLeftX;
    double value = 0;
};
/// The keyboard's layout is now this one.
struct LayoutEvent {
    std::map<Key, std::string>
        labels;  ///< UTF-8, with A to Z in capitals. Other keys are as on a US keyboard.
};
struct PointerEvent {
    Point position;
};
/// The mouse moved while the pointer was captured.
struct MotionEvent {
    Point by;
};
struct WheelEvent {
    double notches = 0;  ///< Positive away from the user.
};
struct TextEvent {
    char32_t character = 0;
};
struct DropEvent {
    std::filesystem::path path;
};
/// The user asked to close the window. It stays open until the App is destroyed.
struct CloseEvent {};

using Event = std::variant<KeyEvent, PointerEvent, MotionEvent, WheelEvent, TextEvent, DropEvent, CloseEvent,
                           AxisEvent, LayoutEvent>;

/// A key or a button that went down, with the pointer and the modifiers as they were at that moment.
struct Press {
    Key key = Key::kA;
    Point pointer;
    bool shift = false;
    bool control = false;
    bool alt = false;
};

/// What the user did in one frame. It needs no window, so a game's rules can be tested with one alone.
class Input {
public:
    /// Queues an event. The window calls this, and so may a script; nothing tells them apart.
    void push(Event event) { queue_.push_back(std::move(event)); }

    /// Starts a frame, and takes all queued events into it; App::next_frame calls this. Two cases go one
    /// press a frame instead, since the interface needs their order: all input while `typing` into a text
    /// field, whose text is taken in runs, and clicks at points for which `on_interface` is true.
    void advance(bool typing = false, const std::function<bool(Point)>& on_interface = {});
    /// For editors. If set, a frame ends with the first press of a key other than Shift, Control and Alt, so
    /// however slow the frames, each press is seen, in order, with the modifiers and the pointer as they
    /// were.
    void set_one_press_per_frame(bool enabled) { one_press_per_frame_ = enabled; }
    /// Starts a frame in which nothing happens, and leaves the queue as it is.
    void hold() { frame_ = {}; }

    /// Whether it is held. A key that went down and up within this frame counts, so a short tap is not
    /// missed.
    [[nodiscard]] bool down(Key key) const { return has(held_, key) || has(frame_.latched, key); }
    /// Whether it went down, or up, in this frame. Both can be true.
    [[nodiscard]] bool pressed(Key key) const { return has(frame_.pressed, key); }
    [[nodiscard]] bool released(Key key) const { return has(frame_.released, key); }
    [[nodiscard]] bool any_pressed() const { return frame_.pressed.any(); }
    /// This frame's presses in order. A key that was pressed twice is there twice.
    [[nodiscard]] const std::vector<Press>& presses() const { return frame_.presses; }

    /// Sticks go from -1 to 1, with y positive downward, and rise from 0 at the edge of a round dead zone.
    /// Triggers go from 0 to 1. All connected gamepads act as one; without any, the result is 0.
    [[nodiscard]] double axis(Axis axis) const;

    /// What is printed on `key` in the user's layout, as UTF-8: "Z" for Key::kW on AZERTY, or "Space".
    [[nodiscard]] std::string label(Key key) const;
    /// The key on which `letter` is printed, for commands that are remembered by their letter. If that key
    /// is among `taken`, the result is a free key that no other letter gets; show its label. On a layout
    /// without the letter, it is `letter` itself. Not needed while Control is held.
    [[nodiscard]] Key shortcut(Key letter, std::span<const Key> taken = kMovementKeys) const;

    [[nodiscard]] Point pointer() const { return pointer_; }
    /// How far the mouse moved in this frame, captured or not.
    [[nodiscard]] Point motion() const { return frame_.motion; }
    [[nodiscard]] double wheel() const { return frame_.wheel; }
    [[nodiscard]] const std::u32string& text() const { return frame_.text; }
    [[nodiscard]] const std::vector<std::filesystem::path>& dropped() const { return frame_.dropped; }
    [[nodiscard]] bool close_requested() const { return frame_.close_requested; }

private:
    using Keys = std::bitset<256>;
    struct Changes {
        Keys pressed;
        Keys released;
        Keys latched;  ///< Down for this frame, even if released since.
        std::vector<Press> presses;
        Point motion;
        double wheel = 0;
        std::u32string text;
        std::vector<std::filesystem::path> dropped;
        bool close_requested = false;
    };

    [[nodiscard]] static bool has(const Keys& keys, Key key) { return keys.test(static_cast<size_t>(key)); }
    [[nodiscard]] bool changed(Key key) const { return pressed(key) || released(key); }
    [[nodiscard]] bool is_text(Key key, bool typing) const;
    [[nodiscard]] bool must_wait(const KeyEvent& event, bool typing) const;
    void take_next();
    void take_text_of(Key key);
    void take_key(const KeyEvent& event);

    std::deque<Event> queue_;
    bool one_press_per_frame_ = false;
    Keys held_;
    std::array<double, kAxisCount> axes_{};
    std::map<Key, std::string> labels_;
    Point pointer_;
    Changes frame_;
};

}  // namespace scree
