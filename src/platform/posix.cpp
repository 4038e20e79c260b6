// os.h for Linux and macOS. What only Linux offers saves time or disk space, or cleans up after a crash.
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "core/hash.h"
#include "core/try.h"
#include "platform/os.h"

#ifndef __linux__
extern char** environ;
#endif

namespace scree::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

Error last_error(int code = errno) { return error_of(std::generic_category().default_error_condition(code)); }

int descriptor_of(const File& file) { return static_cast<int>(file.native()); }

Result<File> opened(int descriptor) {
    if (descriptor < 0) return last_error();
    return File(descriptor);
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

File open_folder_of(const fs::path& path) {
    return File(open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

/// Repeats `call(bytes done)`, which is a read or a write, until it has moved `size` bytes or moves no more.
template <class Call>
Result<size_t> transfer(size_t size, Call call) {
    size_t done = 0;
    while (done < size) {
        const ssize_t count = call(done);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return last_error();
        done += std::max<ssize_t>(count, 0);
    }
    return done;
}

template <class Call>
Result<> write_all(size_t size, Call call) {
    SCREE_ASSIGN(const size_t written, transfer(size, call));
    if (written < size) return last_error(ENOSPC);
    return {};
}

/// After a large write, the disk starts while the next part is made, so that a sync waits for less.
void start_writeback([[maybe_unused]] const File& file, [[maybe_unused]] size_t written) {
#ifdef __linux__
    constexpr size_t kLargeWriteBytes = 256 << 10;
    if (written >= kLargeWriteBytes) sync_file_range(descriptor_of(file), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

Result<Draft> open_draft(const fs::path& path) {
#ifdef __linux__
    // A file without a name vanishes if the process is killed. Naming it later takes /proc, and some
    // file systems do not offer it.
    if (access("/proc/self/fd", F_OK) == 0) {
        File unnamed(open(folder_of(path).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewFileMode));
        if (unnamed) return Draft{std::move(unnamed), path, false};
    }
#endif
    SCREE_ASSIGN(File named, opened(open(path.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode)));
    return Draft{std::move(named), path, true};
}

}  // namespace

Result<File> File::open_to_read(const fs::path& path) {
    return opened(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

Result<File> File::open_to_write(const fs::path& path) {
    return opened(open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

Result<File> File::create_scratch() {
    std::error_code error;
    std::string name = fs::temp_directory_path(error) / "scree-XXXXXX";
    if (error) return last_error(error.value());
    SCREE_ASSIGN(File file, opened(mkostemp(name.data(), O_CLOEXEC)));
    unlink(name.c_str());
    return file;
}

Result<size_t> File::read(std::span<std::byte> bytes) const {
    return transfer(bytes.size(), [&](size_t done) {
        return ::read(descriptor_of(*this), &bytes[done], bytes.size() - done);
    });
}

Result<> File::write(std::span<const std::byte> bytes) const {
    SCREE_TRY(write_all(bytes.size(), [&](size_t done) {
        return ::write(descriptor_of(*this), &bytes[done], bytes.size() - done);
    }));
    start_writeback(*this, bytes.size());
    return {};
}

Result<size_t> File::read_at(uint64_t offset, std::span<std::byte> bytes) const {
    return transfer(bytes.size(), [&](size_t done) {
        return pread(descriptor_of(*this), &bytes[done], bytes.size() - done,
                     static_cast<off_t>(offset + done));
    });
}

Result<> File::write_at(uint64_t offset, std::span<const std::byte> bytes) const {
    return write_all(bytes.size(), [&](size_t done) {
        return pwrite(descriptor_of(*this), &bytes[done], bytes.size() - done,
                      static_cast<off_t>(offset + done));
    });
}

void File::punch_hole([[maybe_unused]] uint64_t offset, [[maybe_unused]] uint64_t size) const {
#ifdef __linux__
    fallocate(descriptor_of(*this), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset),
              static_cast<off_t>(size));
#endif
}

Result<> File::sync() const {
    if (fsync(descriptor_of(*this)) != 0) return last_error();
    return {};
}

Result<> File::close() {
    if (*this && ::close(static_cast<int>(std::exchange(native_, kNone))) != 0) return last_error();
    return {};
}

Result<Draft> create_draft(const fs::path& path, const fs::path& target) {
    struct stat old{};
    const bool exists = stat(target.c_str(), &old) == 0;
    // Renaming would replace a read-only file without asking.
    if (exists && access(target.c_str(), W_OK) != 0) return last_error();
    SCREE_ASSIGN(Draft draft, open_draft(path));
    if (exists) {
        // Not every user may give a file away, and not every disk has modes.
        [[maybe_unused]] const int given = fchown(descriptor_of(draft.file), old.st_uid, old.st_gid);
        fchmod(descriptor_of(draft.file), old.st_mode & ACCESSPERMS);
    }
    return draft;
}

Result<> keep(Draft& draft) {
    if (draft.kept) return {};
    const std::string unnamed = fmt::format("/proc/self/fd/{}", draft.file.native());
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft.path.c_str(), AT_SYMLINK_FOLLOW) != 0)
        return last_error();
    draft.kept = true;
    return {};
}

Result<> replace(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) return last_error();
    // The file is in place by now, so a folder that cannot be synced is no failure.
    if (const File folder = open_folder_of(to)) (void)folder.sync();
    return {};
}

Result<std::FILE*> open_memory_stream(std::span<char> bytes) {
    std::FILE* const stream = fmemopen(bytes.data(), bytes.size(), "r");
    if (stream == nullptr) return last_error();
    return stream;
}

// A save is replaced by renaming, so a lock on the file would not last. The lock is on one byte of its folder
// instead. A folder takes only shared locks, so each process takes one and then checks whether another
// process has one too. Classic POSIX locks would not do: closing any descriptor of the folder drops them.
Result<File> lock_path(const fs::path& path) {
    File folder = open_folder_of(path);
#ifdef F_OFD_SETLK
    uint64_t byte = 0;
    for (const char letter : path.filename().string()) byte = mix64(byte ^ static_cast<uint8_t>(letter));
    struct flock lock{};
    lock.l_type = F_RDLCK;
    lock.l_whence = SEEK_SET;
    lock.l_start = static_cast<off_t>(byte >> 2);
    lock.l_len = 1;
    fcntl(descriptor_of(folder), F_OFD_SETLK, &lock);
    lock.l_type = F_WRLCK;
    if (fcntl(descriptor_of(folder), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
        return fail(ErrorCode::kLocked, "another process has it open for writing");
#endif
    return folder;
}

fs::path cache_root() {
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, std::pair{"HOME", ".cache"}}) {
        const char* const folder = std::getenv(variable);
        if (folder != nullptr && *folder == '/') return fs::path(folder) / below;
    }
    return {};
}

Result<Child> spawn(std::vector<std::string> arguments, Draft& output, const File& log) {
    // Unlike a pipe, a socket can be written without a signal that ends this process if the child has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return last_error();
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    File input(ends[0]);
    const File childs_end(ends[1]);

    // The output may have no name, so it is passed as a descriptor.
    constexpr int kOutputDescriptor = 3;
    arguments.push_back(fmt::format("/dev/fd/{}", kOutputDescriptor));
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, descriptor_of(childs_end), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, descriptor_of(log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, descriptor_of(log), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, descriptor_of(output.file), kOutputDescriptor);
    pid_t id = 0;
    const int code = posix_spawnp(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code == ENOENT) return fail(ErrorCode::kUnsupported, "{}", last_error(code));
    if (code != 0) return last_error(code);
    return Child{id, std::move(input)};
}

bool feed(const Child& child, std::span<const std::byte> bytes) {
    return static_cast<bool>(write_all(bytes.size(), [&](size_t done) {
        return send(descriptor_of(child.input), &bytes[done], bytes.size() - done, MSG_NOSIGNAL);
    }));
}

void kill(const Child& child) { ::kill(static_cast<pid_t>(child.id), SIGKILL); }

ExitStatus wait(Child child) {
    (void)child.input.close();
    int status = 0;
    while (waitpid(static_cast<pid_t>(child.id), &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
    return {.code = WEXITSTATUS(status)};
}

}  // namespace scree::os
