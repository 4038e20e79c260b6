#include "platform/scratch_file.h"

#include "core/try.h"

namespace scree::io {
namespace {

/// Only whole blocks can be given back.
constexpr int64_t whole_blocks(int64_t bytes) { return (bytes + 4095) / 4096 * 4096; }

}  // namespace

Result<ScratchFile::Piece> ScratchFile::append(std::string_view bytes) {
    if (!file_) {
        SCREE_ASSIGN(file_, os::File::create_scratch());
    }
    const Piece piece{end_, std::ssize(bytes)};
    SCREE_TRY(file_.write_at(piece.offset, std::as_bytes(std::span(bytes))));
    end_ += whole_blocks(piece.size);
    return piece;
}

Result<std::string> ScratchFile::read(const Piece& piece) const {
    std::string bytes(piece.size, '\0');
    SCREE_ASSIGN(const size_t count, file_.read_at(piece.offset, std::as_writable_bytes(std::span(bytes))));
    if (count != bytes.size()) return os::error_of(std::errc::io_error);
    return bytes;
}

void ScratchFile::release(const Piece& piece) const {
    file_.punch_hole(piece.offset, whole_blocks(piece.size));
}

}  // namespace scree::io
