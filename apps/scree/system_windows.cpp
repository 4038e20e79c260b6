// system.h for Windows. The narrow calls take UTF-8, because of cmake/utf8.manifest.
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This one needs windows.h before it.
#include <psapi.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "system.h"

namespace scree::cli {
namespace {

std::string_view interrupt_message;
UINT users_code_page = 0;
bool console_is_closed = false;

/// The console outlives the program, and keeps the code page that it was given.
void restore_code_page() { SetConsoleOutputCP(users_code_page); }

BOOL WINAPI on_interrupt(DWORD event) {
    restore_code_page();
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) return FALSE;
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), interrupt_message.data(),
              static_cast<DWORD>(interrupt_message.size()), &written, nullptr);
    // Unlike the default handler, this does not unload the driver while another thread is in it.
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace

void prepare_process(std::string_view interrupted) {
    interrupt_message = interrupted;
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The C runtime buffers it when it is redirected.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    users_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_code_page);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void close_own_console() {
    std::array<DWORD, 2> processes{};
    console_is_closed = GetConsoleProcessList(processes.data(), 2) == 1 && FreeConsole() != FALSE;
}

void show_fatal_error(const std::string& message) {
    if (console_is_closed) MessageBoxA(nullptr, message.c_str(), "Scree", MB_OK | MB_ICONERROR);
}

bool errors_go_to_terminal() {
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) != FALSE &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

bool has_display() { return true; }

std::string home_folder() {
    const char* const home = std::getenv("USERPROFILE");
    return home != nullptr ? home : "";
}

void set_environment(const char* name, const char* value) { _putenv_s(name, value); }

uint64_t heap_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PagefileUsage;
}

}  // namespace scree::cli
