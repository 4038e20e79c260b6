#pragma once

#include <filesystem>
#include <string>

namespace scree::sandbox {

/// Where the list of recent files and the autosaves are kept. It may not exist yet. Empty if there is no
/// home.
[[nodiscard]] std::filesystem::path state_folder();

/// What the user typed or pasted, without the blanks around it, and with `~/` as the home folder.
[[nodiscard]] std::string typed_path(const std::string& text);

/// Whether `path` ends in ".scree", or in ".toml", in any letter case.
[[nodiscard]] bool is_save(const std::filesystem::path& path);
[[nodiscard]] bool is_scene_file(const std::filesystem::path& path);

/// Whether writing to `path` would replace something.
[[nodiscard]] bool is_taken(const std::filesystem::path& path);

/// The first of STEM.EXT, STEM-2.EXT and so on that is not taken.
[[nodiscard]] std::filesystem::path free_path(const std::string& stem, const std::string& extension);

}  // namespace scree::sandbox
