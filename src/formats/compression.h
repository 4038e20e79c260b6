// Single zstd frames that state their size and carry a checksum.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

namespace scree::io {

/// Keeps zstd's tables from one frame to the next.
class Compressor {
public:
    Compressor();
    [[nodiscard]] Result<std::string> compress(std::string_view bytes);

private:
    std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> context_;
    std::string buffer_;
};

/// Fails, before allocating, if the frame would give more than `max_bytes`.
Result<std::string> decompress(std::string_view frame, uint64_t max_bytes);

}  // namespace scree::io
