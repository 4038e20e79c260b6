// All of Scree's calls to glslang.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scree::sdf {

/// A compute shader with a user's text in the middle.
struct ShaderSource {
    std::string_view before;
    std::string_view user;
    std::string_view after;
};

// An error in the user's text reads "`name`:LINE: reason".

/// `text` without its comments and macros. Every line keeps its number. `macros` are lines of #define.
Result<std::string> preprocess(std::string_view macros, std::string_view text, const std::string& name);

Result<std::vector<uint32_t>> compile_spirv(const ShaderSource& source, const std::string& name);

}  // namespace scree::sdf
