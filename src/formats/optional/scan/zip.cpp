// Zip archives, through libzip.
#include <scree/scan_files.h>
#include <zip.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/text.h"
#include "core/try.h"
#include "formats/input_file.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;
using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Result<ZipHandle> open_handle(const fs::path& path) {
    int code = 0;
    ZipHandle handle(zip_open(path.string().c_str(), ZIP_RDONLY, &code), zip_discard);
    if (handle) return handle;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const Error failure = fail("the zip file is cut off or damaged: {}", zip_error_strerror(&error));
    zip_error_fini(&error);
    return failure;
}

class ZipArchive final : public Archive {
public:
    explicit ZipArchive(fs::path path) : path_(std::move(path)) {}

    Result<> read_directory() {
        SCREE_ASSIGN(ZipHandle handle, open_handle(path_));
        const auto count = static_cast<uint64_t>(zip_get_num_entries(handle.get(), 0));
        if (count > kMaxFolderFiles) return fail("it holds more than {} files", kMaxFolderFiles);
        uint64_t total = 0;
        for (uint64_t index = 0; index < count; ++index) {
            zip_stat_t entry;
            if (zip_stat_index(handle.get(), index, 0, &entry) != 0)
                return fail("the zip file is damaged: {}", zip_strerror(handle.get()));
            std::string name = entry.name;
            std::ranges::replace(name, '\\', '/');
            const fs::path inside = fs::path(name).relative_path().lexically_normal();
            const auto is_hidden = [](const fs::path& step) { return step.string().starts_with('.'); };
            if (!inside.has_filename() || std::ranges::any_of(inside, is_hidden)) continue;
            if (entry.encryption_method != ZIP_EM_NONE)
                return fail("it is locked with a password; unpack it first");
            total += std::min(entry.size, kMaxZipBytes);
            if (entry.size > kMaxZipFileBytes || total > kMaxZipBytes) {
                return fail("it unpacks to more than the limit of {}, or {} for one file; unpack it first",
                            format_bytes(kMaxZipBytes), format_bytes(kMaxZipFileBytes));
            }
            members_[(path_ / inside).lexically_normal()] = {path_ / inside, index, entry.size};
        }
        idle_.push_back(std::move(handle));
        return {};
    }

    [[nodiscard]] std::vector<fs::path> files() const override {
        std::vector<fs::path> paths;
        paths.reserve(members_.size());
        for (const auto& [key, member] : members_) paths.push_back(member.path);
        return paths;
    }

    [[nodiscard]] Result<uint64_t> size(const fs::path& file) const override {
        SCREE_ASSIGN(const Member* member, find(file));
        if (member->bytes == 0) return fail("the file is empty");
        return member->bytes;
    }

    [[nodiscard]] Result<std::string> start(const fs::path& file, uint64_t count) const override {
        SCREE_ASSIGN(const Member* member, find(file));
        SCREE_ASSIGN(ZipHandle handle, take_handle());
        Result<std::string> bytes = unpack(handle.get(), *member, std::min(count, member->bytes));
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(handle));
        return bytes;
    }

private:
    struct Member {
        fs::path path;
        uint64_t index = 0;
        uint64_t bytes = 0;  ///< Unpacked, as the directory states it.
    };

    [[nodiscard]] Result<const Member*> find(const fs::path& file) const {
        const auto found = members_.find(file.lexically_normal());
        if (found == members_.end()) return fail("it is not in the zip file");
        return &found->second;
    }

    /// A handle serves one thread at a time, so each thread that reads gets its own.
    Result<ZipHandle> take_handle() const {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return open_handle(path_);
        ZipHandle handle = std::move(idle_.back());
        idle_.pop_back();
        return handle;
    }

    static Result<std::string> unpack(zip_t* handle, const Member& member, uint64_t count) {
        constexpr uint64_t kFirstPieceBytes = uint64_t{1} << 20;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(handle, member.index, 0), zip_fclose);
        if (!file) return fail("it cannot be unpacked from the zip file: {}", zip_strerror(handle));
        const Error damage = fail("its data in the zip file is cut off or damaged");
        // The stated size may be false, so memory grows only as data arrives.
        std::string bytes;
        while (bytes.size() < count) {
            const size_t done = bytes.size();
            bytes.resize(std::min(count, std::max(4 * done, kFirstPieceBytes)));
            const size_t wanted = bytes.size() - done;
            if (std::cmp_not_equal(zip_fread(file.get(), &bytes[done], wanted), wanted)) return damage;
        }
        // libzip compares the checksum when it reaches the end.
        if (char past = 0; count == member.bytes && zip_fread(file.get(), &past, 1) != 0) return damage;
        return bytes;
    }

    fs::path path_;
    std::map<fs::path, Member> members_;
    mutable std::mutex mutex_;
    mutable std::vector<ZipHandle> idle_;
};

}  // namespace

Result<std::unique_ptr<Archive>> open_zip(const fs::path& path) {
    auto archive = std::make_unique<ZipArchive>(path);
    SCREE_TRY(archive->read_directory());
    return std::unique_ptr<Archive>(std::move(archive));
}

}  // namespace scree::io
