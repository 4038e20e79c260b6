// All of Scree's calls to the operating system's files. Errors give the cause alone: callers add the path.
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace scree::io {

/// The size of an input. Fails if it is missing, empty or not a file.
Result<uint64_t> input_size(const std::filesystem::path& path);

/// The first `count` bytes of a file, or all of a shorter one.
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
    Result<> write_at(uint64_t offset, std::span<const std::byte> bytes);
    /// Returns the number of bytes read.
    Result<size_t> read_at(uint64_t offset, std::span<std::byte> bytes) const;
    /// Does the part of commit() that a full disk can fail, for files that must appear together.
    Result<> prepare();
    Result<> commit();
    /// For another process to write through.
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    OutputFile() = default;
    Result<> open_temporary();
    Result<> name_temporary();
    Result<> copy_to_stream();
    [[nodiscard]] std::filesystem::path folder() const;

    int descriptor_ = -1;
    int stream_ = -1;  ///< The device or pipe, if `descriptor_` stands in for it.
    int write_error_ = 0;
    std::filesystem::path target_;     ///< Empty for a device or a pipe, which is written directly.
    std::filesystem::path temporary_;  ///< Empty while the file has no name.
};

/// Writes a whole output.
Result<> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace scree::io
