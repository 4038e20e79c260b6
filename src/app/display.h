// Fitting a window and its frame rate to the displays. These are pure functions of what the system reports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace scree::app {

struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Display {
    Rectangle work_area;  ///< What the desktop's panels leave, in pixels. On Wayland it is the whole screen.
    float scale = 1;
    int refresh_rate = 0;  ///< In hertz; 0 if unknown.
};

/// `window`, cut down to fit the display. Wayland sizes windows in points, of `scale` pixels each.
inline Rectangle fit_window(Rectangle window, const Display& display, bool wayland) {
    int width = display.work_area.width;
    int height = display.work_area.height;
    if (wayland) {
        // Wayland tells the sizes of neither panels nor the window's frame. This many points allow for a
        // border, and for a panel and a title bar.
        constexpr int kSides = 16;
        constexpr int kBars = 80;
        const double scale = std::max(display.scale, 1.0F);
        width = static_cast<int>(width / scale) - kSides;
        height = static_cast<int>(height / scale) - kBars;
    }
    if (width <= 0 || height <= 0) return window;
    return {window.x, window.y, std::min(window.width, width), std::min(window.height, height)};
}

/// How many pixels of `window` are on the display; 0 if the window's place is unknown.
inline int64_t shown_area(const Display& display, const std::optional<Rectangle>& window) {
    if (!window) return 0;
    const Rectangle& area = display.work_area;
    const int x = std::min(area.x + area.width, window->x + window->width) - std::max(area.x, window->x);
    const int y = std::min(area.y + area.height, window->y + window->height) - std::max(area.y, window->y);
    return int64_t{std::max(x, 0)} * std::max(y, 0);
}

/// The refresh rate of the display that shows most of `window`, but at most 60, and 60 if it is unknown.
/// Where the window's place is unknown, as on Wayland, the fastest display counts.
inline int default_frame_rate(std::span<const Display> displays, const std::optional<Rectangle>& window) {
    constexpr int kMax = 60;
    const auto rate = [](const Display& display) {
        return display.refresh_rate > 0 && display.refresh_rate < kMax ? display.refresh_rate : kMax;
    };
    const auto best = std::ranges::max_element(displays, {}, [&](const Display& display) {
        return std::pair(shown_area(display, window), rate(display));
    });
    return best == displays.end() ? kMax : rate(*best);
}

}  // namespace scree::app
