#pragma once

#include <scree/result.h>

#include <filesystem>
#include <memory>

namespace scree::io {

/// While the result lives, no other process can claim `path`. It leaves no file behind, even after a kill.
Result<std::shared_ptr<void>> claim_path(const std::filesystem::path& path);

}  // namespace scree::io
