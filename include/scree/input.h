// Module: app
// Keys, pointer and dropped files. Part of the target scree::app.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <filesystem>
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
    kSpace, kMinus, kEqual, kLeftBracket, kRightBracket, kComma, kPeriod, kSlash,
    kF1, kF2, kF3, kF4, kF5, kF6, kF7, kF8, kF9, kF10, kF11, kF12,
    kEscape, kEnter, kTab, kBackspace, kDelete, kHome, kEnd, kPageUp, kPageDown, kLeft, kRight, kUp, kDown,
    kShift, kControl, kAlt,
    kMouseLeft, kMouseRight, kMouseMiddle,
    // clang-format on
};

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

using Event = std::variant<KeyEvent, PointerEvent, MotionEvent, WheelEvent, TextEvent, DropEvent, CloseEvent>;

/// What the user did in one frame. It needs no window, so a game's rules can be tested with one alone.
class Input {
public:
    /// Queues an event. The window calls this, and so may a script; nothing tells them apart.
    void push(Event event) { queue_.push_back(std::move(event)); }

    /// Starts a frame, and takes queued events into it; App::next_frame calls this. A frame ends with the
    /// first press of a key other than Shift, Control and Alt, so however slow the frames, each press is
    /// seen, in order, with the modifiers and the pointer as they were. If `typing`, text is taken in runs.
    void advance(bool typing = false);
    /// Starts a frame in which nothing happens, and leaves the queue as it is.
    void hold() { frame_ = {}; }

    [[nodiscard]] bool down(Key key) const { return down_.test(static_cast<size_t>(key)); }
    /// Whether it went down in this frame.
    [[nodiscard]] bool pressed(Key key) const { return changed(key) && down(key); }
    [[nodiscard]] bool released(Key key) const { return changed(key) && !down(key); }
    [[nodiscard]] bool any_pressed() const { return (frame_.keys & down_).any(); }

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
        Keys keys;
        Point motion;
        double wheel = 0;
        std::u32string text;
        std::vector<std::filesystem::path> dropped;
        bool close_requested = false;
    };

    [[nodiscard]] bool changed(Key key) const { return frame_.keys.test(static_cast<size_t>(key)); }
    [[nodiscard]] bool is_text(Key key, bool typing) const;
    [[nodiscard]] bool must_wait(const KeyEvent& event, bool typing) const;
    void take(const Event& event);

    std::deque<Event> queue_;
    Keys down_;
    Point pointer_;
    Changes frame_;
};

}  // namespace scree
