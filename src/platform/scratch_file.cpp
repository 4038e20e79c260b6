#include "platform/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/try.h"

namespace scree::io {
namespace {

/// Only whole blocks can be given back.
constexpr int64_t whole_blocks(int64_t bytes) { return (bytes + 4095) / 4096 * 4096; }

Error scratch_error(int code) { return fail(ErrorCode::kFile, "{}", std::generic_category().message(code)); }

}  // namespace

ScratchFile::~ScratchFile() {
    if (descriptor_ >= 0) close(descriptor_);
}

Result<ScratchFile::Piece> ScratchFile::append(std::string_view bytes) {
    if (descriptor_ < 0) {
        std::error_code error;
        std::string name = std::filesystem::temp_directory_path(error) / "scree-XXXXXX";
        if (error) return scratch_error(error.value());
        descriptor_ = mkostemp(name.data(), O_CLOEXEC);
        if (descriptor_ < 0) return scratch_error(errno);
        unlink(name.c_str());
    }
    const Piece piece{end_, std::ssize(bytes)};
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), piece.offset);
    if (written != piece.size) return scratch_error(written < 0 ? errno : ENOSPC);
    end_ += whole_blocks(piece.size);
    return piece;
}

Result<std::string> ScratchFile::read(const Piece& piece) const {
    std::string bytes(piece.size, '\0');
    const ssize_t got = pread(descriptor_, bytes.data(), bytes.size(), piece.offset);
    if (got != piece.size) return scratch_error(got < 0 ? errno : EIO);
    return bytes;
}

void ScratchFile::release(const Piece& piece) const {
    fallocate(descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, piece.offset,
              whole_blocks(piece.size));
}

}  // namespace scree::io
