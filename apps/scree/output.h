// The files that commands write.
#pragma once

#include <scree/engine_export.h>

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree::cli {

/// Of the files that write_cells and write_mesh write.
inline constexpr std::array<std::string_view, 3> kCellExtensions{".vox", ".png", ".npy"};
inline constexpr std::array<std::string_view, 4> kMeshExtensions{".glb", ".obj", ".ply", ".stl"};

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// Whether `path` has one of `extensions` and can be written. Call it before long work.
Result<> check_output(const std::filesystem::path& path, const std::vector<std::string_view>& extensions);

/// Like check_output, for a save or write_cells. The result is a file lock that keeps other processes from
/// saving there, so take it before INPUT is read.
Result<std::shared_ptr<void>> claim_world_output(const std::filesystem::path& path);

/// Fails if `path` is one of the `files` that INPUT is read from, other than `replaceable`.
Result<> check_not_needed(const std::filesystem::path& path, const std::filesystem::path& replaceable,
                          std::span<const std::filesystem::path> files);

/// Fails if the world, as it is now, is too large for the format of `path`. Waits for the GPU.
Result<> check_fits(Engine& engine, const std::filesystem::path& path, const std::optional<Box>& region);

/// Leaves out of a mesh what the format of `path` cannot hold.
WorldMeshDesc mesh_desc_for(const std::filesystem::path& path);

/// Writes a .vox file, a slice strip or material ids, and returns warnings. The last two cover `region` if
/// there is one. Waits for the GPU and the disk.
Result<std::vector<std::string>> write_cells(Engine& engine, const std::filesystem::path& path,
                                             const std::optional<Box>& region,
                                             std::span<const DistanceFunction> functions,
                                             const Progress& progress = {});

}  // namespace scree::cli
