// A save is replaced by renaming, so a lock on the file would not last. The lock is on one byte of its folder
// instead. A folder takes only shared locks, so each process takes one and then checks whether another
// process has one too.
#include <fcntl.h>
#include <scree/file_access.h>
#include <unistd.h>

#include <map>
#include <mutex>

#include "core/hash.h"
#include "core/try.h"

namespace scree {

Result<std::shared_ptr<void>> claim_path(const std::filesystem::path& path) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::weak_ptr<void>> own;
    std::error_code ignored;
    const std::filesystem::path full =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    const std::lock_guard guard(mutex);
    std::erase_if(own, [](const auto& entry) { return entry.second.expired(); });
    if (std::shared_ptr<void> held = own[full].lock()) return held;

    // Where the folder cannot be opened or locked, writing either fails with its own reason or goes
    // unguarded.
    const int folder = open(full.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return std::shared_ptr<void>();
    const std::shared_ptr<void> claim(&own, [folder](void*) { close(folder); });
    uint64_t byte = 0;
    for (const char letter : full.filename().string()) byte = mix64(byte ^ static_cast<uint8_t>(letter));
    flock lock{.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(byte >> 2), .l_len = 1};
    fcntl(folder, F_OFD_SETLK, &lock);
    lock.l_type = F_WRLCK;
    if (fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK) {
        return fail(ErrorCode::kLocked, "{}: another process has it open for writing", path.string());
    }
    own[full] = claim;
    return claim;
}

}  // namespace scree
