// Returning early from a failed Result, and wording errors.
#pragma once

#include <fmt/format.h>
#include <scree/result.h>

#include <utility>

/// An error is formatted as its message.
template <>
struct fmt::formatter<scree::Error> : formatter<string_view> {
    auto format(const scree::Error& error, format_context& out) const {
        return formatter<string_view>::format(error.message, out);
    }
};

namespace scree {

template <class... Args>
Error fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
    return {fmt::format(format, std::forward<Args>(args)...), code};
}

/// The code is that of an Error among `args`, which is the cause, or else kInvalidInput.
template <class... Args>
Error fail(fmt::format_string<Args...> format, Args&&... args) {
    ErrorCode code = ErrorCode::kInvalidInput;
    [[maybe_unused]] const auto inherit = [&]<class T>(const T& arg) {
        if constexpr (std::is_same_v<T, Error>) code = arg.code;
    };
    (inherit(args), ...);
    return {fmt::format(format, std::forward<Args>(args)...), code};
}

}  // namespace scree
