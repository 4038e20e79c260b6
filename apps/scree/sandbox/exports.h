#pragma once

#include <scree/engine_export.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace scree::sandbox {

/// Whether `path` is named like a file that export_world writes.
[[nodiscard]] bool is_export(const std::filesystem::path& path);

/// Writes what `scree convert` or `scree mesh` would, and returns warnings. `inputs` are the files that the
/// world was read from. Waits for the GPU and the disk.
Result<std::vector<std::string>> export_world(Device& device, Engine& engine,
                                              const std::filesystem::path& path,
                                              std::span<const DistanceFunction> functions,
                                              std::span<const std::filesystem::path> inputs);

}  // namespace scree::sandbox
