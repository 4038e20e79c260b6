// Module: platform
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <filesystem>
#include <memory>

namespace scree {

inline constexpr size_t kMaxFolderFiles = 1'000'000;  ///< In a folder that is read, and those inside it.

/// Whether `path` could be written now, so that long work need not end in a failure. Changes nothing.
Result<> check_writable(const std::filesystem::path& path);

/// Takes a file lock: while the result lives, no other process can lock `path` or save to it. Take it before
/// reading a save that is to be written again. It leaves no file behind, even if the process is killed.
[[nodiscard]] Result<std::shared_ptr<void>> claim_path(const std::filesystem::path& path);

}  // namespace scree
