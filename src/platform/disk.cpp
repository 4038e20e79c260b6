#include "platform/disk.h"

#include <scree/file_access.h>

#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include "core/try.h"
#include "platform/about.h"

namespace scree {
namespace io {
namespace {

namespace fs = std::filesystem;

Error cannot(std::string_view verb, const Error& cause) { return fail("cannot {}: {}", verb, cause); }

Error cannot(std::string_view verb, const std::error_code& cause) {
    return cannot(verb, os::error_of(cause.default_error_condition()));
}

/// `result`, with "cannot `verb`" before its error.
template <class T>
Result<T> trying_to(std::string_view verb, Result<T> result) {
    if (!result) return cannot(verb, result.error());
    return result;
}

/// Where the links at `path` lead, even if nothing is there yet.
fs::path follow_links(fs::path path) {
    constexpr int kMaxLinks = 40;
    std::error_code not_a_link;
    for (int links = 0; links < kMaxLinks; ++links) {
        const fs::path next = fs::read_symlink(path, not_a_link);
        if (not_a_link) break;
        path = path.parent_path() / next;
    }
    return path;
}

fs::path temporary_name() {
    std::random_device random;
    return fmt::format(".scree-{:08x}{:08x}.tmp", random(), random());
}

}  // namespace

Result<uint64_t> input_size(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return cannot("read", error);
    if (fs::is_directory(status)) return fail("it is a folder, not a file");
    if (!fs::is_regular_file(status)) return fail("it is a device or a pipe, not a file");
    const uint64_t size = fs::file_size(path, error);
    if (error) return cannot("read", error);
    if (size == 0) return fail("the file is empty");
    return size;
}

Result<std::string> read_start(const fs::path& path, uint64_t count) {
    SCREE_ASSIGN(const uint64_t file_bytes, input_size(path));
    SCREE_ASSIGN(const os::File file, trying_to("read", os::File::open_to_read(path)));
    std::string bytes(std::min(count, file_bytes), '\0');
    SCREE_ASSIGN(const size_t size, trying_to("read", file.read(std::as_writable_bytes(std::span(bytes)))));
    bytes.resize(size);
    return bytes;
}

Result<OutputFile> OutputFile::create(const fs::path& path) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (error && (error != std::errc::no_such_file_or_directory || path.empty()))
        return cannot("write", error);
    if (fs::is_directory(old)) return cannot("write", os::error_of(std::errc::is_a_directory));
    OutputFile file;
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        SCREE_ASSIGN(file.draft_.file, trying_to("write", os::File::open_to_write(path)));
        return file;
    }
    file.target_ = follow_links(path);
    const fs::path folder = file.target_.has_parent_path() ? file.target_.parent_path() : ".";
    if (!fs::exists(folder, error))
        return fail(ErrorCode::kFile, "cannot write: the folder {} does not exist", folder.string());
    SCREE_ASSIGN(file.draft_, trying_to("write", os::create_draft(folder / temporary_name(), file.target_)));
    return file;
}

Result<OutputFile> OutputFile::create_seekable(const fs::path& path) {
    SCREE_ASSIGN(OutputFile file, create(path));
    if (!file.target_.empty()) return file;
    SCREE_ASSIGN(os::File staging, trying_to("write", os::File::create_scratch()));
    file.stream_ = std::exchange(file.draft_.file, std::move(staging));
    return file;
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : draft_(std::exchange(other.draft_, {})),
      stream_(std::move(other.stream_)),
      write_error_(std::move(other.write_error_)),
      target_(std::move(other.target_)) {}

OutputFile::~OutputFile() {
    // Windows cannot remove a file that is open.
    (void)draft_.file.close();
    std::error_code ignored;
    if (draft_.kept) fs::remove(draft_.path, ignored);
}

Result<> OutputFile::note_write(const Result<>& written) {
    if (!written) write_error_ = cannot("write", written.error());
    return write_error_ ? Result<>(*write_error_) : Result<>();
}

Result<> OutputFile::write(std::span<const std::byte> bytes) {
    return write_error_ ? *write_error_ : note_write(draft_.file.write(bytes));
}

Result<> OutputFile::write_at(uint64_t offset, std::span<const std::byte> bytes) {
    return write_error_ ? *write_error_ : note_write(draft_.file.write_at(offset, bytes));
}

Result<size_t> OutputFile::read_at(uint64_t offset, std::span<std::byte> bytes) const {
    return trying_to("read", draft_.file.read_at(offset, bytes));
}

Result<> OutputFile::copy_to_stream() {
    constexpr size_t kPartBytes = 256 << 10;
    const os::File stream = std::move(stream_);
    std::vector<std::byte> part(kPartBytes);
    for (uint64_t offset = 0;; offset += part.size()) {
        SCREE_ASSIGN(const size_t count, read_at(offset, part));
        SCREE_TRY(trying_to("write", stream.write(std::span(part).first(count))));
        if (count < part.size()) return {};
    }
}

Result<> OutputFile::prepare() {
    if (write_error_) return *write_error_;
    if (stream_) return copy_to_stream();
    if (target_.empty()) return {};
    SCREE_TRY(trying_to("write", draft_.file.sync()));
    return trying_to("write", os::keep(draft_));
}

Result<> OutputFile::commit() {
    SCREE_TRY(prepare());
    if (target_.empty()) return {};
    SCREE_TRY(trying_to("write", draft_.file.close()));
    SCREE_TRY(trying_to("write", os::replace(draft_.path, target_)));
    draft_ = {};
    return {};
}

Result<> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    SCREE_TRY(file.write(bytes));
    return file.commit();
}

}  // namespace io

Result<> check_writable(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<> {
        // Opening a pipe and closing it again would end its reader.
        std::error_code ignored;
        if (std::filesystem::is_fifo(path, ignored)) return {};
        SCREE_TRY(io::OutputFile::create(path));
        return {};
    });
}

}  // namespace scree
