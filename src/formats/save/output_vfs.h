#pragma once

#include <sqlite3.h>

#include <optional>
#include <string>

#include "platform/disk.h"

namespace scree::io {

/// A SQLite virtual file system with one file, an OutputFile. Through it a database of any size is written
/// straight to the disk, and still appears whole or not at all. The database must have no journal.
class OutputVfs {
public:
    /// `file` must outlive this, and this its database.
    explicit OutputVfs(OutputFile& file);
    OutputVfs(const OutputVfs&) = delete;
    OutputVfs& operator=(const OutputVfs&) = delete;
    ~OutputVfs();

    [[nodiscard]] const char* name() const { return name_.c_str(); }
    /// The cause of SQLite's last I/O error.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

private:
    struct Handle;
    static const sqlite3_io_methods& methods();

    OutputFile& file_;
    std::string name_;
    sqlite3_vfs vfs_;
    sqlite3_int64 size_ = 0;
    std::optional<Error> failure_;
};

}  // namespace scree::io
