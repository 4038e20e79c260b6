#pragma once

#include <scree/result.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "platform/os.h"

namespace scree::io {

/// A file with no name in the folder for temporary files. It goes with this object, or with the process. One
/// thread appends, and any may read and release.
class ScratchFile {
public:
    struct Piece {
        int64_t offset = 0;
        int64_t size = 0;
    };

    [[nodiscard]] Result<Piece> append(std::string_view bytes);
    [[nodiscard]] Result<std::string> read(const Piece& piece) const;
    /// Frees the disk space of `piece`.
    void release(const Piece& piece) const;

private:
    os::File file_;
    int64_t end_ = 0;
};

}  // namespace scree::io
