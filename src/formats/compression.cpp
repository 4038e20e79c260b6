#include "formats/compression.h"

#include <zstd.h>

#include <algorithm>

#include "core/text.h"
#include "core/try.h"

namespace scree::io {

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {}

Result<std::string> Compressor::compress(std::string_view bytes) {
    if (!context_) return fail("there is not enough free memory");
    // The fastest ordinary level: checkpoints pack what has changed before every stroke.
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
    buffer_.resize(std::max(buffer_.size(), ZSTD_compressBound(bytes.size())));
    const size_t size =
        ZSTD_compress2(context_.get(), buffer_.data(), buffer_.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) return fail("cannot compress: {}", ZSTD_getErrorName(size));
    return buffer_.substr(0, size);
}

Result<std::string> decompress(std::string_view frame, uint64_t max_bytes) {
    const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
        return fail("it is not a zstd frame that states its size");
    }
    if (size > max_bytes) {
        return fail("it claims to hold {}; the limit is {}", format_bytes(size), format_bytes(max_bytes));
    }
    std::string bytes(size, '\0');
    const size_t outcome = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
    if (ZSTD_isError(outcome) != 0) return Error{lower_case(ZSTD_getErrorName(outcome))};
    return bytes;
}

}  // namespace scree::io
