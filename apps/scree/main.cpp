#include <cstdio>
#include <exception>
#include <new>

#include "command_line.h"
#include "console.h"
#include "system.h"

namespace scree::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

int stop(int status, std::string_view message) {
    print_error(message);
    show_fatal_error(std::string(message));
    return status;
}

int run(int argc, const char* const* argv) {
    const Result<Command> command = parse_command_line(argc, argv);
    if (!command) return stop(kWrongUsage, command.error().message);
    const Result<> outcome = (*command)();
    if (!outcome) return stop(kFailure, outcome.error().message);
    clear_progress_bar();
    if (std::fflush(stdout) != 0) return stop(kFailure, "cannot write to standard output");
    return 0;
}

}  // namespace
}  // namespace scree::cli

int main(int argc, char** argv) {
    using namespace scree::cli;
    // An output that is not whole vanishes with the process, so there is nothing to clean up.
    prepare_process("\nscree: interrupted; files that were being written are left as they were\n");
    if (argc == 1) close_own_console();
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        return stop(kFailure, "out of host memory; try a smaller world or picture");
    } catch (const std::exception& error) {
        return stop(kFailure, error.what());
    }
}
