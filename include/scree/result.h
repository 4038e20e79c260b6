// Module: core
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace scree {

enum class ErrorCode : uint8_t {
    kInvalidInput,  ///< An argument or a file's content is wrong, damaged or past a limit.
    kUnsupported,   ///< This build, or this machine, lacks something.
    kFile,          ///< The system cannot read or write a file.
    kLocked,        ///< Another process is writing the file.
    kOutOfMemory,   ///< The memory budget, the device or the host has too little. Smaller work may still
                    ///< succeed.
    kDevice,        ///< The device has failed, and all that is on it is lost.
};

/// Why something failed.
struct Error {
    std::string message;  ///< One line that names the place, the cause and, where there is one, the remedy.
    ErrorCode code = ErrorCode::kInvalidInput;
};

/// A value, or the error that stands in its place. Test it before reading either.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : content_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }
    T& operator*() & { return *held<0>(content_); }
    const T& operator*() const& { return *held<0>(content_); }
    T operator*() && { return std::move(*held<0>(content_)); }
    T* operator->() { return held<0>(content_); }
    const T* operator->() const { return held<0>(content_); }
    [[nodiscard]] const Error& error() const { return *held<1>(content_); }

private:
    /// Unlike std::get it never throws, so destructors can read a Result.
    template <std::size_t Index, class Content>
    static auto* held(Content& content) {
        assert(content.index() == Index);
        return std::get_if<Index>(&content);
    }

    std::variant<T, Error> content_;
};

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    explicit operator bool() const { return !failed_; }
    [[nodiscard]] const Error& error() const {
        assert(failed_);
        return error_;
    }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace scree

/// Returns the error of `expression`, a Result, from the enclosing function.
#define SCREE_TRY(...)                                                                         \
    do {                                                                                       \
        if (const auto& scree_tried = (__VA_ARGS__); !scree_tried) return scree_tried.error(); \
    } while (false)

#define SCREE_JOIN_NOW(a, b) a##b
#define SCREE_JOIN(a, b) SCREE_JOIN_NOW(a, b)

/// Like SCREE_TRY, and otherwise moves the value into `target`, which may be a declaration.
#define SCREE_ASSIGN(target, ...)                                                                 \
    auto SCREE_JOIN(scree_result_, __LINE__) = (__VA_ARGS__);                                     \
    if (!SCREE_JOIN(scree_result_, __LINE__)) return SCREE_JOIN(scree_result_, __LINE__).error(); \
    target = std::move(*SCREE_JOIN(scree_result_, __LINE__))
