// The files that were last opened or written in any window of this user. The list is kept in state_folder().
#pragma once

#include <filesystem>
#include <vector>

namespace scree::sandbox {

/// Absolute paths, the newest first. Files that are gone are left out.
[[nodiscard]] std::vector<std::filesystem::path> recent_files();

/// Puts `path` first, if it exists. The list is a convenience, so a failure to write it is ignored.
void add_recent_file(const std::filesystem::path& path);

}  // namespace scree::sandbox
