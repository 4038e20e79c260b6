// Standard error, which carries all that is not a result.
#pragma once

#include <scree/progress.h>

#include <string>
#include <string_view>

namespace scree::cli {

/// Sanitizes text from a file, so that it has no line breaks or terminal control codes.
std::string printable(std::string text);

/// Each prints one line, in place of the progress bar if one is showing.
void print_error(std::string_view message);
void print_warning(std::string_view message);
void print_note(std::string_view message);

/// Draws a bar for any task that lasts, if standard error is a terminal. Any thread may call it.
Progress progress_bar();
/// Call it before printing results.
void clear_progress_bar();

}  // namespace scree::cli
