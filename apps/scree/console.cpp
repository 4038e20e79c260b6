#include "console.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>

#include "system.h"

namespace scree::cli {
namespace {

using Clock = std::chrono::steady_clock;

class Bar {
public:
    void show(std::string_view task, double fraction) {
        const std::scoped_lock lock(mutex_);
        if (task != task_) {
            task_ = task;
            next_draw_ = Clock::now() + kQuietStart;
        }
        if (fraction >= 1) {
            erase();
        } else if (Clock::now() >= next_draw_) {
            draw(std::max(fraction, 0.0));
        }
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        erase();
    }

private:
    static constexpr std::chrono::milliseconds kQuietStart{200};
    static constexpr std::chrono::milliseconds kRedraw{100};
    static constexpr int kWidth = 30;

    void draw(double fraction) {
        const std::string done(static_cast<size_t>(fraction * kWidth), '#');
        const std::string line =
            fmt::format("\r{:.40} [{:-<{}}] {:3.0f}%\033[K", task_, done, kWidth, fraction * 100);
        std::fputs(line.c_str(), stderr);
        showing_ = true;
        next_draw_ = Clock::now() + kRedraw;
    }

    void erase() {
        if (showing_) std::fputs("\r\033[K", stderr);
        showing_ = false;
    }

    std::mutex mutex_;
    std::string task_;
    Clock::time_point next_draw_;
    bool showing_ = false;
};

Bar& bar() {
    static Bar only;
    return only;
}

void print_line(std::string line) {
    bar().clear();
    std::fputs((printable(std::move(line)) + '\n').c_str(), stderr);
}

}  // namespace

std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

void print_error(std::string_view message) { print_line(fmt::format("scree: {}", message)); }

void print_warning(std::string_view message) { print_line(fmt::format("scree: warning: {}", message)); }

void print_note(std::string_view message) { print_line(std::string(message)); }

Progress progress_bar() {
    if (!errors_go_to_terminal()) return {};
    return [](std::string_view task, double fraction) { bar().show(task, fraction); };
}

void clear_progress_bar() { bar().clear(); }

}  // namespace scree::cli
