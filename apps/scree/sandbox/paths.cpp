#include "sandbox/paths.h"

#include <cstdlib>

#include "output.h"
#include "system.h"

namespace scree::sandbox {
namespace {

std::filesystem::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

std::filesystem::path state_folder() {
    for (const char* name : {"XDG_STATE_HOME", "LOCALAPPDATA"}) {
        if (const std::filesystem::path base = from_environment(name); base.is_absolute())
            return base / "scree";
    }
    const std::filesystem::path home = cli::home_folder();
    return home.empty() ? home : home / ".local" / "state" / "scree";
}

std::string typed_path(const std::string& text) {
    const size_t first = text.find_first_not_of(' ');
    if (first == std::string::npos) return {};
    const std::string path = text.substr(first, text.find_last_not_of(' ') - first + 1);
    const std::string home = cli::home_folder();
    return !home.empty() && path.starts_with("~/") ? home + path.substr(1) : path;
}

bool is_save(const std::filesystem::path& path) { return cli::extension_of(path) == ".scree"; }
bool is_scene_file(const std::filesystem::path& path) { return cli::extension_of(path) == ".toml"; }

bool is_taken(const std::filesystem::path& path) {
    std::error_code unreachable;
    return std::filesystem::exists(std::filesystem::symlink_status(path, unreachable));
}

std::filesystem::path free_path(const std::string& stem, const std::string& extension) {
    std::filesystem::path path = stem + extension;
    for (int number = 2; is_taken(path); ++number) {
        path = stem;
        path += "-" + std::to_string(number) + extension;
    }
    return path;
}

}  // namespace scree::sandbox
