// system.h for Linux and macOS.
#include <unistd.h>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "system.h"

namespace scree::cli {
namespace {

std::string_view interrupt_message;

void on_interrupt(int signal) {
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, interrupt_message.data(), interrupt_message.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void prepare_process(std::string_view interrupted) {
    interrupt_message = interrupted;
    // Past a limit on file size, a write should fail and be reported, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    if (std::signal(SIGINT, on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

// A terminal here always belongs to the user.
void close_own_console() {}
void show_fatal_error(const std::string& /*message*/) {}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_display() {
#ifdef __APPLE__
    return true;
#else
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
#endif
}

std::string home_folder() {
    const char* const home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

uint64_t heap_bytes() {
#ifdef __APPLE__
    return mstats().bytes_used;
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

}  // namespace scree::cli
