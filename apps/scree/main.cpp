#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include <unistd.h>
#include "command_line.h"
#include "console.h"

namespace scree::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

int stop(int status, std::string_view message) {
    print_error(message);
    return status;
}

/// An output has no name until it is whole, so there is nothing to clean up.
void on_interrupt(int signal) {
    constexpr std::string_view kLine =
        "\nscree: interrupted; files that were being written are left as they were\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kLine.data(), kLine.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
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
    // Past a limit on file size, a write should fail and be reported, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    if (std::signal(SIGINT, on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        return stop(kFailure, "out of host memory; try a smaller world or picture");
    } catch (const std::exception& error) {
        return stop(kFailure, error.what());
    }
}
