// Reading files, and replacing them atomically. Errors give the cause alone: callers add the path.
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/os.h"

namespace scree::io {

/// The size of an input. Fails if it is missing, empty or not a file.
Result<uint64_t> input_size(const std::filesystem::path& path);

/// The first `count` bytes of a file, or all of a shorter one. It fails as input_size does.
Result<std::string> read_start(const std::filesystem::path& path, uint64_t count);

/// A file that takes the place of its path only at commit(). Destroyed before that, it leaves nothing.
class OutputFile {
public:
    [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path);
    /// Creates a file that also supports write_at and read_at. Output to a device or a pipe is buffered in a
    /// temporary file until the commit.
    [[nodiscard]] static Result<OutputFile> create_seekable(const std::filesystem::path& path);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&&) = delete;
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// After one failure, every later write and the commit fail too.
    Result<> write(std::span<const std::byte> bytes);
    Result<> write(std::string_view text) { return write(std::as_bytes(std::span(text))); }
    /// Do not mix it with write().
    Result<> write_at(uint64_t offset, std::span<const std::byte> bytes);
    /// Returns the number of bytes read.
    Result<size_t> read_at(uint64_t offset, std::span<std::byte> bytes) const;
    /// Does the part of commit() that a full disk can fail, for files that must appear together.
    Result<> prepare();
    Result<> commit();
    /// For another process to write through.
    [[nodiscard]] os::Draft& draft() { return draft_; }

private:
    OutputFile() = default;
    Result<> note_write(const Result<>& written);
    Result<> copy_to_stream();

    os::Draft draft_;  ///< For a device or a pipe, it has only the file.
    os::File stream_;  ///< The device or pipe, if `draft_` stands in for it.
    std::optional<Error> write_error_;
    std::filesystem::path target_;  ///< Empty for a device or a pipe, which is written directly.
};

/// Writes a whole output.
Result<> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace scree::io
