#include "sandbox/recent_files.h"

#include <fstream>
#include <string>

#include "sandbox/paths.h"

namespace scree::sandbox {
namespace {

constexpr size_t kMaxRecentFiles = 10;
constexpr const char* kRecentList = "recent.txt";

}  // namespace

std::vector<std::filesystem::path> recent_files() {
    std::vector<std::filesystem::path> paths;
    if (state_folder().empty()) return paths;
    std::ifstream list(state_folder() / kRecentList);
    for (std::string line; paths.size() < kMaxRecentFiles && std::getline(list, line);) {
        if (is_taken(line)) paths.emplace_back(line);
    }
    return paths;
}

void add_recent_file(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path newest = std::filesystem::canonical(path, error);
    if (error || state_folder().empty()) return;
    std::vector<std::filesystem::path> paths = recent_files();
    std::erase(paths, newest);
    paths.insert(paths.begin(), newest);
    std::filesystem::create_directories(state_folder(), error);
    std::ofstream list(state_folder() / kRecentList);
    for (const std::filesystem::path& recent : paths) list << recent.string() << '\n';
}

}  // namespace scree::sandbox
