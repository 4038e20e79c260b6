#include "platform/subprocess.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "core/try.h"

namespace scree::io {
namespace {

int wait_for_child(pid_t id) {
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

}  // namespace

Subprocess::~Subprocess() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        wait_for_child(id_);
    }
    if (input_ >= 0) close(input_);
    if (printed_ >= 0) close(printed_);
}

Result<> Subprocess::start(std::vector<std::string> arguments, const OutputFile& output) {
    name_ = arguments.at(0);
    const auto failure = [&](int code) {
        if (code == ENOENT)
            return fail(ErrorCode::kUnsupported,
                        "it needs the program {}, which is not on the PATH; install it", name_);
        return fail("cannot start {}: {}", name_, std::generic_category().message(code));
    };
    // Unlike a pipe, a socket can be written without a signal that ends this process if the child has gone.
    std::array<int, 2> ends{};
    printed_ = memfd_create("printed", MFD_CLOEXEC);
    if (printed_ < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return failure(errno);
    }
    input_ = ends[0];

    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, printed_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, printed_, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), 3);
    pid_t id = 0;
    const int code = posix_spawnp(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (code != 0) return failure(code);
    id_ = id;
    return {};
}

Result<> Subprocess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(sent);
        } else if (errno != EINTR) {
            SCREE_TRY(finish());
            return fail("{} ended before its input did", name_);
        }
    }
    return {};
}

Result<> Subprocess::finish() {
    if (id_ == 0) return fail("{} has ended already", name_);
    close(std::exchange(input_, -1));
    const int status = wait_for_child(std::exchange(id_, 0));
    std::string printed(400, '\0');
    printed.resize(std::max<ssize_t>(pread(printed_, printed.data(), printed.size(), 0), 0));
    printed = printed.substr(0, printed.find('\n'));
    if (WIFSIGNALED(status)) return fail("{} was ended by signal {}", name_, WTERMSIG(status));
    if (WEXITSTATUS(status) != 0)
        return fail("{} failed with status {}: {}", name_, WEXITSTATUS(status), printed);
    return {};
}

}  // namespace scree::io
