#include "platform/folder.h"

#include <scree/file_access.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "core/try.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;

/// Text that sorts naturally: each number loses its leading zeros and is led by its length.
std::string natural_key(std::string_view name) {
    constexpr std::string_view kDigits = "0123456789";
    std::string key;
    while (!name.empty()) {
        const size_t letters = std::min(name.find_first_of(kDigits), name.size());
        key += lower_case(name.substr(0, letters));
        if (letters == name.size()) break;
        name.remove_prefix(std::min(name.find_first_not_of('0', letters), name.size()));
        const size_t digits = std::min(name.find_first_not_of(kDigits), name.size());
        key += fmt::format("{:03}{}", digits, name.substr(0, digits));
        name.remove_prefix(digits);
    }
    return key;
}

}  // namespace

std::vector<fs::path> sorted_naturally(std::vector<fs::path> files) {
    std::vector<std::pair<std::string, fs::path>> keyed;
    keyed.reserve(files.size());
    for (fs::path& file : files) keyed.emplace_back(natural_key(file.string()), file);
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, files.begin(), [](auto& pair) { return std::move(pair.second); });
    return files;
}

Result<std::vector<fs::path>> list_files(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> seen{fs::canonical(folder, error)};  // Links may lead in a circle.
    std::vector<fs::path> waiting{folder};
    std::vector<fs::path> found;
    while (!waiting.empty()) {
        const fs::path next = std::move(waiting.back());
        waiting.pop_back();
        for (fs::directory_iterator entry(next, error); !error && entry != fs::end(entry);
             entry.increment(error)) {
            const fs::path& path = entry->path();
            std::error_code ignored;
            if (path.filename().string().starts_with('.')) continue;
            if (entry->is_regular_file(ignored)) found.push_back(path);
            if (entry->is_directory(ignored) && seen.insert(fs::canonical(path, ignored)).second)
                waiting.push_back(path);
            if (found.size() + seen.size() > kMaxFolderFiles) {
                return fail("the folder holds more than {} files; give one inside it", kMaxFolderFiles);
            }
        }
        // A disk's own folders, such as lost+found, are closed to its users.
        if (error && (next == folder || error != std::errc::permission_denied)) {
            return blame_within(folder, next, fail(ErrorCode::kFile, "cannot read: {}", error.message()));
        }
    }
    return found;
}

std::string name_within(const fs::path& input, const fs::path& file) {
    const fs::path relative = file.lexically_relative(input);
    const bool inside = !relative.empty() && relative != "." && *relative.begin() != "..";
    return (inside ? relative : file.filename()).string();
}

Error blame_within(const fs::path& input, const fs::path& file, const Error& error) {
    return file == input ? error : fail("{}: {}", name_within(input, file), error);
}

}  // namespace scree::io
