#include "formats/vox/vox_packed.h"

#include <scree/files.h>
#include <zlib.h>

#include <algorithm>

#include "core/try.h"
#include "formats/bytes.h"

namespace scree::io {
namespace {

/// The voxels of a model of `size`, listed as in an XYZI chunk.
Result<std::string> unpack_voxels(std::string_view stream, Int3 size) {
    std::vector<uint8_t> indices(Box{{}, size}.volume());
    if (indices.empty()) return std::string();
    auto made = static_cast<uLongf>(indices.size());
    auto taken = static_cast<uLong>(stream.size());
    const int outcome =
        uncompress2(indices.data(), &made, reinterpret_cast<const Bytef*>(stream.data()), &taken);
    // Teardown's tools flush the stream without ending it. zlib reads such a stream, and libdeflate does not.
    const bool whole = outcome == Z_OK || (outcome == Z_BUF_ERROR && taken == stream.size());
    if (!whole || made != indices.size()) {
        return fail("the file is damaged: a TDCZ chunk does not unpack to its {} x {} x {} voxels", size.x,
                    size.y, size.z);
    }
    std::string voxels;
    for (int32_t at = 0; at < std::ssize(indices); ++at) {
        if (indices[at] == 0) continue;
        append_bytes(voxels,
                     std::array{static_cast<uint8_t>(at % size.x), static_cast<uint8_t>(at / size.x % size.y),
                                static_cast<uint8_t>(at / size.x / size.y), indices[at]});
    }
    return voxels;
}

}  // namespace

Result<> unpack_vox_models(const std::map<size_t, std::string_view>& streams, VoxFile& file) {
    constexpr int32_t kMaxModelSide = 256;
    uint64_t total = 0;
    for (const auto& [index, stream] : streams) {
        const Int3 size = file.models[index].size;
        if (std::min({size.x, size.y, size.z}) < 0 || std::max({size.x, size.y, size.z}) > kMaxModelSide) {
            return fail("a compressed model claims a size of {} x {} x {}; each side must be from 0 to {}",
                        size.x, size.y, size.z, kMaxModelSide);
        }
        total += Box{{}, size}.volume();
    }
    if (total > kMaxVoxVoxels)
        return fail("its compressed models unpack to {} voxels; the limit is {}", total, kMaxVoxVoxels);
    for (const auto& [index, stream] : streams) {
        SCREE_ASSIGN(std::string voxels, unpack_voxels(stream, file.models[index].size));
        file.models[index].voxels = file.unpacked.emplace_back(std::move(voxels));
    }
    return {};
}

}  // namespace scree::io
