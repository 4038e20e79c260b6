#pragma once

#include <filesystem>
#include <new>

#include "core/try.h"

namespace scree::io {

/// Runs `work`, which returns a Result, and starts its error with the path of the file that it is about.
template <class Work>
auto about(const std::filesystem::path& path, Work work) -> decltype(work()) {
    try {
        auto result = work();
        if (!result) return fail("{}: {}", path.string(), result.error());
        return result;
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::kOutOfMemory, "{}: there is not enough free memory", path.string());
    }
}

}  // namespace scree::io
