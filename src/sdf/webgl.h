// Makes GLSL that was written for a browser mean the same in a Vulkan compute shader.
#pragma once

#include "sdf/outline.h"

namespace scree::sdf {

/// Gives every variable a first value, puts noise in place of textures, and renames words that only Vulkan
/// reserves. Returns what it had to assume, each line led by "`name`:LINE: ".
std::vector<std::string> adapt_webgl(Outline& outline, const std::string& name);

}  // namespace scree::sdf
