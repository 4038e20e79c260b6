// Claims within one process share a lock.
#include <scree/file_access.h>

#include <map>
#include <mutex>

#include "core/try.h"
#include "platform/os.h"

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

    Result<os::File> lock = os::lock_path(full);
    if (!lock) return fail("{}: {}", path.string(), lock.error());
    // Where the folder cannot be locked, writing either fails with its own reason or goes unguarded.
    if (!*lock) return std::shared_ptr<void>();
    const std::shared_ptr<void> claim = std::make_shared<os::File>(std::move(*lock));
    own[full] = claim;
    return claim;
}

}  // namespace scree
