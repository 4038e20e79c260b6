// Inside the C API a failure is an exception, since each entry point must catch those of the standard library
// anyway. `guarded` turns both kinds into a status and a message.
#pragma once

#include <fmt/format.h>
#include <scree/result.h>
#include <scree/scree_c.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace scree::c_api {

struct Failure : std::runtime_error {
    Failure(ScreeStatus why, const std::string& message) : std::runtime_error(message), status(why) {}
    explicit Failure(const Error& error);

    ScreeStatus status;
};

/// Throws a Failure with SCREE_ERROR_INVALID_INPUT.
template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
    throw Failure(SCREE_ERROR_INVALID_INPUT, fmt::format(format, std::forward<Args>(args)...));
}

/// The value of a result. Its error is thrown.
template <class T>
T value_of(Result<T>&& result) {
    if (!result) throw Failure(result.error());
    return *std::move(result);
}

template <class T>
const T& value_of(const Result<T>& result) {
    if (!result) throw Failure(result.error());
    return *result;
}

inline void check(const Result<>& result) {
    if (!result) throw Failure(result.error());
}

/// Keeps the message of the exception that is being handled for scree_last_error, and returns its status.
ScreeStatus record_exception() noexcept;

template <class Body>
ScreeStatus guarded(const Body& body) noexcept {
    try {
        body();
        return SCREE_OK;
    } catch (...) {
        return record_exception();
    }
}

}  // namespace scree::c_api
