#pragma once

#include <scree/input.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace scree::app {

inline constexpr int kPadButtonCount =
    static_cast<int>(Key::kPadRightStick) - static_cast<int>(Key::kPadA) + 1;

struct GamepadState {
    std::array<bool, kPadButtonCount> buttons{};  ///< In the order of Key, from kPadA on.
    std::array<double, kAxisCount> axes{};        ///< As in AxisEvent.
};

/// Merges the connected gamepads into one, and turns its changes into events.
class Gamepads {
public:
    /// A button is down if it is on any pad, and each axis follows the pad that is farthest from rest. So a
    /// pad that is no longer in `connected` releases all that it held.
    void update(std::span<const GamepadState> connected, Input& input) {
        GamepadState now;
        for (const GamepadState& pad : connected) {
            std::ranges::transform(now.buttons, pad.buttons, now.buttons.begin(), std::logical_or());
            std::ranges::transform(now.axes, pad.axes, now.axes.begin(),
                                   [](double a, double b) { return std::abs(b) > std::abs(a) ? b : a; });
        }
        for (size_t i = 0; i < kAxisCount; ++i) {
            if (now.axes[i] != last_.axes[i]) input.push(AxisEvent{static_cast<Axis>(i), now.axes[i]});
        }
        for (int i = 0; i < kPadButtonCount; ++i) {
            if (now.buttons[i] != last_.buttons[i]) input.push(KeyEvent{Key::kPadA + i, now.buttons[i]});
        }
        last_ = now;
    }

private:
    GamepadState last_;
};

}  // namespace scree::app
