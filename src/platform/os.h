// All of the library's calls to the operating system. posix.cpp and windows.cpp each define them. Errors give
// the cause alone.
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace scree::os {

inline Error error_of(const std::error_condition& cause) { return {cause.message(), ErrorCode::kFile}; }

/// An open file or pipe, which other programs do not inherit.
class File {
public:
    File() = default;
    /// Takes ownership of a POSIX descriptor or a Windows handle.
    explicit File(intptr_t native) : native_(native) {}
    File(File&& other) noexcept : native_(std::exchange(other.native_, kNone)) {}
    File& operator=(File&& other) noexcept {
        const File old(std::exchange(native_, std::exchange(other.native_, kNone)));
        return *this;
    }
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { (void)close(); }

    [[nodiscard]] static Result<File> open_to_read(const std::filesystem::path& path);
    /// For a device or a pipe that exists.
    [[nodiscard]] static Result<File> open_to_write(const std::filesystem::path& path);
    /// In the folder for temporary files. It vanishes when it is closed or the process ends.
    [[nodiscard]] static Result<File> create_scratch();

    explicit operator bool() const { return native_ != kNone; }
    [[nodiscard]] intptr_t native() const { return native_; }

    /// The reads return the number of bytes, which is short only at the end of the file.
    Result<size_t> read(std::span<std::byte> bytes) const;
    Result<> write(std::span<const std::byte> bytes) const;
    /// Several threads may call these two at once. Afterward, the position of read and write is unspecified.
    Result<size_t> read_at(uint64_t offset, std::span<std::byte> bytes) const;
    Result<> write_at(uint64_t offset, std::span<const std::byte> bytes) const;

    /// Frees the disk space of a range of a scratch file, where the file system can.
    void punch_hole(uint64_t offset, uint64_t size) const;
    /// Waits until all that was written is on the disk.
    Result<> sync() const;
    Result<> close();

private:
    static constexpr intptr_t kNone = -1;
    intptr_t native_ = kNone;
};

/// A new file that is to replace another.
struct Draft {
    File file;
    std::filesystem::path path;  ///< Its temporary name, beside the file that it replaces.
    /// Whether it stays at `path` once it is closed. Until then it vanishes even if the process is killed.
    bool kept = false;
};

/// Creates a draft of `target` at `path`. Fails if `target` is read-only. On POSIX systems the draft takes
/// the owner and the mode of `target`.
[[nodiscard]] Result<Draft> create_draft(const std::filesystem::path& path,
                                         const std::filesystem::path& target);
/// Makes `draft.kept` true.
Result<> keep(Draft& draft);
/// Renames `from` to `to` in one step, whether or not `to` exists, and so that it outlasts a power cut.
Result<> replace(const std::filesystem::path& from, const std::filesystem::path& to);

/// A C stream that reads `bytes`, which must outlive it. The caller closes it.
[[nodiscard]] Result<std::FILE*> open_memory_stream(std::span<char> bytes);

/// Locks an absolute path against other processes until the result is closed. Its one error is kLocked: where
/// the system cannot lock the path, the result guards nothing.
[[nodiscard]] Result<File> lock_path(const std::filesystem::path& path);

/// The folder for all of a user's caches, or else empty.
std::filesystem::path cache_root();

/// A running program.
struct Child {
    intptr_t id = 0;
    File input;  ///< Its standard input.
};

/// Starts `arguments[0]`, from the PATH, with one more argument: a path at which it can write `output`. All
/// that it prints goes to `log`. The error is kUnsupported if there is no such program.
[[nodiscard]] Result<Child> spawn(std::vector<std::string> arguments, Draft& output, const File& log);
/// Writes to its standard input. False if it has closed that.
bool feed(const Child& child, std::span<const std::byte> bytes);
void kill(const Child& child);

struct ExitStatus {
    int code = 0;
    int signal = 0;  ///< The signal that ended it, if any.
};
/// Closes its input, and waits until it ends.
ExitStatus wait(Child child);

}  // namespace scree::os
