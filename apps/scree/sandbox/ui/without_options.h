#pragma once

#include <string>

namespace scree::sandbox {

/// `message`, less its clauses that advise a command-line option, which is of no use in a window.
[[nodiscard]] std::string without_options(std::string message);

}  // namespace scree::sandbox
