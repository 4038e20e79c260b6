// What the program itself needs of the operating system. system_posix.cpp and system_windows.cpp each define
// it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace scree::cli {

/// Makes the standard streams carry bytes unchanged, shown as UTF-8, and makes Ctrl-C print `interrupted`
/// before it ends the process. `interrupted` must be a constant.
void prepare_process(std::string_view interrupted);

/// Closes the console if it was opened only for this program, as a double click does on Windows.
void close_own_console();
/// If the console was closed, shows `message` in a dialog and waits until that is dismissed.
void show_fatal_error(const std::string& message);

/// Whether standard error is a terminal that takes ANSI control codes.
bool errors_go_to_terminal();
/// Whether a window could be opened.
bool has_display();

/// The user's own folder, or else empty.
std::string home_folder();
void set_environment(const char* name, const char* value);
/// The host memory that the process has allocated and not freed.
uint64_t heap_bytes();

}  // namespace scree::cli
