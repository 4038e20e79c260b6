#pragma once

#include <scree/scan.h>

#include <string_view>

namespace scree::scene {

inline constexpr std::string_view kPhantom = "phantom";

/// A generated CT of a head, in Hounsfield units, complete but for its range.
Scan make_phantom();

}  // namespace scree::scene
