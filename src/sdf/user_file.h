// Converts a user's source file into GLSL that can be compiled into a kernel.
#pragma once

#include <scree/result.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree::sdf {

struct UserFile {
    std::string code;    ///< Line for line with the source.
    std::string bridge;  ///< Defines what function.glsl calls.
    double cell_size = 1;
    /// Why there is no bridge. A mistake in `code` may be the cause, and is then the better message.
    std::optional<Error> flaw;
    std::vector<std::string> warnings;
};

/// Errors start with `name`.
Result<UserFile> read_user_file(std::string_view source, const std::string& name);

}  // namespace scree::sdf
