#include "formats/save/output_vfs.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

namespace scree::io {

struct OutputVfs::Handle : sqlite3_file {
    OutputVfs* owner;

    static OutputVfs& owner_of(sqlite3_file* file) { return *static_cast<Handle*>(file)->owner; }
};

const sqlite3_io_methods& OutputVfs::methods() {
    constexpr auto kDoNothing = [](auto...) { return SQLITE_OK; };
    static const sqlite3_io_methods table{
        .iVersion = 1,
        .xClose = kDoNothing,
        .xRead =
            [](sqlite3_file* file, void* to, int count, sqlite3_int64 offset) {
                OutputVfs& own = Handle::owner_of(file);
                const std::span bytes(static_cast<std::byte*>(to), count);
                const Result<size_t> read = own.file_.read_at(offset, bytes);
                if (!read) own.failure_ = read.error();
                if (!read) return SQLITE_IOERR_READ;
                std::ranges::fill(bytes.subspan(*read), std::byte{});
                return *read == bytes.size() ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
            },
        .xWrite =
            [](sqlite3_file* file, const void* from, int count, sqlite3_int64 offset) {
                OutputVfs& own = Handle::owner_of(file);
                own.size_ = std::max(own.size_, offset + count);
                const Result<> written =
                    own.file_.write_at(offset, std::span(static_cast<const std::byte*>(from), count));
                if (!written) own.failure_ = written.error();
                return written ? SQLITE_OK : SQLITE_IOERR_WRITE;
            },
        .xTruncate = kDoNothing,
        .xSync = kDoNothing,  // The commit of the file flushes it.
        .xFileSize =
            [](sqlite3_file* file, sqlite3_int64* size) {
                *size = Handle::owner_of(file).size_;
                return SQLITE_OK;
            },
        .xLock = kDoNothing,
        .xUnlock = kDoNothing,
        .xCheckReservedLock = [](sqlite3_file*, int* reserved) { return *reserved = SQLITE_OK; },
        .xFileControl = [](auto...) { return SQLITE_NOTFOUND; },
        .xSectorSize = kDoNothing,
        .xDeviceCharacteristics = kDoNothing,
    };
    return table;
}

OutputVfs::OutputVfs(OutputFile& file)
    : file_(file), name_(fmt::format("scree-{}", fmt::ptr(this))), vfs_(*sqlite3_vfs_find(nullptr)) {
    vfs_.zName = name();
    vfs_.pAppData = this;
    vfs_.szOsFile = sizeof(Handle);
    vfs_.xOpen = [](sqlite3_vfs* vfs, const char*, sqlite3_file* opened, int flags, int*) {
        const bool is_database = (flags & SQLITE_OPEN_MAIN_DB) != 0;
        new (opened) Handle{{is_database ? &methods() : nullptr}, static_cast<OutputVfs*>(vfs->pAppData)};
        return is_database ? SQLITE_OK : SQLITE_CANTOPEN;
    };
    vfs_.xDelete = [](auto...) { return SQLITE_OK; };
    vfs_.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) { return *exists = SQLITE_OK; };
    vfs_.xFullPathname = [](sqlite3_vfs*, const char* name, int size, char* full) {
        sqlite3_snprintf(size, full, "%s", name);
        return SQLITE_OK;
    };
    sqlite3_vfs_register(&vfs_, 0);
}

OutputVfs::~OutputVfs() { sqlite3_vfs_unregister(&vfs_); }

}  // namespace scree::io
