#include "platform/disk.h"

#include <fcntl.h>
#include <scree/file_access.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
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

constexpr mode_t kNewFileMode = 0666;
constexpr size_t kLargeWriteBytes = 256 << 10;

Error cannot(std::string_view verb, int code = errno) {
    return fail(ErrorCode::kFile, "cannot {}: {}", verb, std::generic_category().message(code));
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
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return cannot("read");
    if (S_ISDIR(status.st_mode)) return fail("it is a folder, not a file");
    if (!S_ISREG(status.st_mode)) return fail("it is a device or a pipe, not a file");
    if (status.st_size == 0) return fail("the file is empty");
    return static_cast<uint64_t>(status.st_size);
}

Result<std::string> read_start(const fs::path& path, uint64_t count) {
    const auto close = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
    if (!file) return cannot("read");
    std::string bytes(count, '\0');
    bytes.resize(std::fread(bytes.data(), 1, count, file.get()));
    if (std::ferror(file.get()) != 0) return cannot("read");
    return bytes;
}

Result<OutputFile> OutputFile::create(const fs::path& path) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists && (errno != ENOENT || path.empty())) return cannot("write");
    OutputFile file;
    if (exists && !S_ISREG(old.st_mode)) {
        file.descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (file.descriptor_ < 0) return cannot("write");
        return file;
    }
    // Renaming would replace a read-only file without asking.
    if (exists && access(path.c_str(), W_OK) != 0) return cannot("write");
    file.target_ = follow_links(path);
    SCREE_TRY(file.open_temporary());
    if (exists) {
        // Not every user may give a file away, and not every disk has modes.
        [[maybe_unused]] const int kept = fchown(file.descriptor_, old.st_uid, old.st_gid);
        fchmod(file.descriptor_, old.st_mode & ACCESSPERMS);
    }
    return file;
}

Result<OutputFile> OutputFile::create_seekable(const fs::path& path) {
    SCREE_ASSIGN(OutputFile file, create(path));
    if (!file.target_.empty()) return file;
    std::FILE* const staging = std::tmpfile();
    if (staging == nullptr) return cannot("write");
    file.stream_ = std::exchange(file.descriptor_, dup(fileno(staging)));
    std::fclose(staging);
    return file;
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      stream_(std::exchange(other.stream_, -1)),
      write_error_(other.write_error_),
      target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})) {}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (stream_ >= 0) close(stream_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

fs::path OutputFile::folder() const { return target_.has_parent_path() ? target_.parent_path() : "."; }

Result<> OutputFile::open_temporary() {
    // A file without a name vanishes if the process is killed. Naming it later takes /proc, and some
    // file systems do not offer it.
    if (access("/proc/self/fd", F_OK) == 0) {
        descriptor_ = open(folder().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewFileMode);
        if (descriptor_ >= 0) return {};
    }
    const fs::path name = folder() / temporary_name();
    descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode);
    if (descriptor_ < 0 && errno == ENOENT && access(folder().c_str(), F_OK) != 0) {
        return fail(ErrorCode::kFile, "cannot write: the folder {} does not exist", folder().string());
    }
    if (descriptor_ < 0) return cannot("write");
    temporary_ = name;
    return {};
}

Result<> OutputFile::name_temporary() {
    if (!temporary_.empty()) return {};
    const fs::path name = folder() / temporary_name();
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        return cannot("write");
    }
    temporary_ = name;
    return {};
}

Result<> OutputFile::write(std::span<const std::byte> bytes) {
    const bool large = bytes.size() >= kLargeWriteBytes;
    while (write_error_ == 0 && !bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(written);
        } else if (errno != EINTR) {
            write_error_ = errno;
        }
    }
    if (write_error_ != 0) return cannot("write", write_error_);
    // The disk starts now, while the next part is made, and the commit waits for less.
    if (large) sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
    return {};
}

Result<> OutputFile::write_at(uint64_t offset, std::span<const std::byte> bytes) {
    if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) return cannot("write");
    return write(bytes);
}

Result<size_t> OutputFile::read_at(uint64_t offset, std::span<std::byte> bytes) const {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) return cannot("read");
    return static_cast<size_t>(count);
}

Result<> OutputFile::copy_to_stream() {
    OutputFile stream;
    stream.descriptor_ = std::exchange(stream_, -1);
    std::vector<std::byte> part(kLargeWriteBytes);
    for (uint64_t offset = 0;; offset += part.size()) {
        SCREE_ASSIGN(const size_t count, read_at(offset, part));
        SCREE_TRY(stream.write(std::span(part).first(count)));
        if (count < part.size()) return {};
    }
}

Result<> OutputFile::prepare() {
    if (write_error_ != 0) return cannot("write", write_error_);
    if (stream_ >= 0) return copy_to_stream();
    if (target_.empty()) return {};
    if (fsync(descriptor_) != 0) return cannot("write");
    return name_temporary();
}

Result<> OutputFile::commit() {
    SCREE_TRY(prepare());
    if (target_.empty()) return {};
    if (close(std::exchange(descriptor_, -1)) != 0) return cannot("write");
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return cannot("write");
    temporary_.clear();
    // Makes the new name outlast a power cut. The file is in place by now, so this cannot fail the write.
    const int parent = open(folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent >= 0) {
        fsync(parent);
        close(parent);
    }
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
