#pragma once

#include <scree/result.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace scree::io {

inline constexpr uint64_t kBestDeflateRatio = 1032;  ///< No data packs smaller than this.

/// What a gzip file holds.
class Gunzipped {
public:
    [[nodiscard]] static bool is_gzip(std::string_view start) { return start.starts_with("\x1f\x8b"); }
    /// Fails if `packed` is damaged, or holds more than `limit_bytes`.
    [[nodiscard]] static Result<Gunzipped> unpack(std::string_view packed, uint64_t limit_bytes);

    [[nodiscard]] std::string_view bytes() const { return {room_.get(), size_}; }

private:
    std::unique_ptr<char[]> room_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear it first.
    size_t size_ = 0;
};

/// Unpacks a zlib or gzip stream that must hold exactly `size` bytes.
Result<std::string> inflate_exactly(std::string_view packed, uint64_t size);

}  // namespace scree::io
