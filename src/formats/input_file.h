// A file that a reader takes, on the disk or inside an archive. Errors give the cause alone.
#pragma once

#include <scree/result.h>

#include <filesystem>
#include <memory>
#include <vector>

#include "platform/disk.h"

namespace scree::io {

/// Files that are packed in one. Their paths start with the archive's, as if it were a folder. Any thread may
/// read them.
class Archive {
public:
    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    /// Without the hidden ones, in no order.
    [[nodiscard]] virtual std::vector<std::filesystem::path> files() const = 0;
    /// These two are like input_size and read_start. They unpack to memory, and never to the disk.
    [[nodiscard]] virtual Result<uint64_t> size(const std::filesystem::path& file) const = 0;
    [[nodiscard]] virtual Result<std::string> start(const std::filesystem::path& file,
                                                    uint64_t count) const = 0;
};

/// Needs SCREE_HEAVY_FORMATS.
Result<std::unique_ptr<Archive>> open_zip(const std::filesystem::path& path);

struct InputFile {
    std::filesystem::path path;
    const Archive* archive = nullptr;  ///< Null for a file on the disk.

    /// Fails if it is missing, empty or not a file.
    [[nodiscard]] Result<uint64_t> size() const {
        return archive != nullptr ? archive->size(path) : input_size(path);
    }
    /// Its first `count` bytes, or all of a shorter file.
    [[nodiscard]] Result<std::string> start(uint64_t count) const {
        return archive != nullptr ? archive->start(path, count) : read_start(path, count);
    }
    [[nodiscard]] Result<std::string> whole() const {
        SCREE_ASSIGN(const uint64_t bytes, size());
        return start(bytes);
    }
    /// The file that this one calls `name`.
    [[nodiscard]] InputFile beside(const std::filesystem::path& name) const {
        return {path.parent_path() / name, archive};
    }
};

}  // namespace scree::io
