#include "c_api/errors.h"

#include <array>
#include <new>
#include <string_view>

namespace scree::c_api {
namespace {

/// Of a fixed size, so that a lack of memory can be reported without allocating.
thread_local std::array<char, 2048> last_error{};

ScreeStatus record(ScreeStatus status, const char* message) noexcept {
    last_error[std::string_view(message).copy(last_error.data(), last_error.size() - 1)] = '\0';
    return status;
}

ScreeStatus status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::kInvalidInput:
            return SCREE_ERROR_INVALID_INPUT;
        case ErrorCode::kUnsupported:
            return SCREE_ERROR_UNSUPPORTED;
        case ErrorCode::kFile:
            return SCREE_ERROR_FILE;
        case ErrorCode::kLocked:
            return SCREE_ERROR_LOCKED;
        case ErrorCode::kOutOfMemory:
            return SCREE_ERROR_OUT_OF_MEMORY;
        case ErrorCode::kDevice:
            return SCREE_ERROR_DEVICE;
    }
    return SCREE_ERROR_INTERNAL;
}

}  // namespace

Failure::Failure(const Error& error) : Failure(status_of(error.code), error.message) {}

ScreeStatus record_exception() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return record(failure.status, failure.what());
    } catch (const std::bad_alloc&) {
        return record(SCREE_ERROR_OUT_OF_MEMORY, "the host is out of memory");
    } catch (const std::length_error&) {
        return record(SCREE_ERROR_OUT_OF_MEMORY, "an array is too large for the host's memory");
    } catch (const std::exception& other) {
        return record(SCREE_ERROR_INTERNAL, other.what());
    } catch (...) {
        return record(SCREE_ERROR_INTERNAL, "an exception of an unknown type");
    }
}

}  // namespace scree::c_api

const char* scree_last_error() { return scree::c_api::last_error.data(); }
