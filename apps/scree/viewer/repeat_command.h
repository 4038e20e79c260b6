#pragma once

#include <scree/scene.h>

#include <filesystem>
#include <string>

#include "viewer/surface_builder.h"

namespace scree::sandbox {

/// A range as --iso takes it: "300" or "300:700".
[[nodiscard]] std::string range_text(const ScanRange& range);

/// The `scree mesh` command that writes `surface` to `output`, quoted for the system's shell. It names the
/// level only if `measured`, since that of a label map follows from its labels.
[[nodiscard]] std::string repeat_command(const SceneDesc& source, const BuiltSurface& surface, bool measured,
                                         const std::filesystem::path& output);

}  // namespace scree::sandbox
