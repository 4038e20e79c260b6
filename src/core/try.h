// Returning early from a failed Result, and wording errors.
#pragma once

#include <fmt/format.h>
#include <scree/result.h>

#include <utility>

namespace scree {

template <class... Args>
Error fail(fmt::format_string<Args...> format, Args&&... args) {
    return {fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace scree
