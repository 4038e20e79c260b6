#include "formats/gzip.h"

#include <libdeflate.h>

#include <algorithm>

#include "core/text.h"
#include "core/try.h"
#include "formats/bytes.h"

namespace scree::io {
namespace {

auto make_inflater() {
    std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    return state;
}

}  // namespace

Result<std::string> inflate_exactly(std::string_view packed, uint64_t size) {
    const Error damage =
        fail("its compressed data is cut off or damaged: it should unpack to {} bytes", size);
    if (size / kBestDeflateRatio > packed.size()) return damage;
    std::string bytes(size, '\0');
    const auto inflate = Gunzipped::is_gzip(packed) ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    if (inflate(make_inflater().get(), packed.data(), packed.size(), bytes.data(), size, nullptr) !=
        LIBDEFLATE_SUCCESS)
        return damage;
    return bytes;
}

Result<Gunzipped> Gunzipped::unpack(std::string_view packed, uint64_t limit_bytes) {
    const auto state = make_inflater();

    // The last four bytes are the size, but only of the last member, and only its low 32 bits.
    const auto hint = ByteReader(packed.substr(std::max<size_t>(packed.size(), 4) - 4)).read<uint32_t>();
    uint64_t capacity = std::clamp<uint64_t>(hint, packed.size(), packed.size() * kBestDeflateRatio);
    Gunzipped result;
    while (true) {
        capacity = std::min(capacity, limit_bytes);
        auto room = std::make_unique_for_overwrite<char[]>(capacity);  // NOLINT(modernize-avoid-c-arrays)
        result.bytes().copy(room.get(), result.size_);
        result.room_ = std::move(room);
        libdeflate_result outcome = LIBDEFLATE_SUCCESS;
        while (outcome == LIBDEFLATE_SUCCESS) {
            if (!is_gzip(packed)) return result;
            size_t taken = 0;
            size_t made = 0;
            outcome = libdeflate_gzip_decompress_ex(state.get(), packed.data(), packed.size(),
                                                    result.room_.get() + result.size_,
                                                    capacity - result.size_, &taken, &made);
            if (outcome != LIBDEFLATE_SUCCESS) break;
            packed.remove_prefix(taken);
            result.size_ += made;
        }
        if (outcome != LIBDEFLATE_INSUFFICIENT_SPACE)
            return fail("its compressed data is cut off or damaged");
        if (capacity == limit_bytes) return fail("it unpacks to more than {}", format_bytes(limit_bytes));
        capacity *= 4;
    }
}

}  // namespace scree::io
