#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree::io {

/// The length in millimeters of a unit such as "cm", "microns" or "Å". No unit, or "pixel", gives 1. So does
/// an unknown one, with a warning that names it.
double millimeters_in(std::string_view unit, std::vector<std::string>& warnings);

}  // namespace scree::io
