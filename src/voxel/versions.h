#pragma once

#include "gpu/buffer.h"
#include "voxel/layout.h"

namespace scree {

/// A world's change tracking. A *version* is the sequence number of the last step that wrote to an area. Code
/// that caches something derived from the bricks compares the versions with those that it last saw.
///
/// The buffer starts with a word for each chunk, used by meshes and lights; it also changes when a brick that
/// touches the chunk does. Then, for each channel, comes a word for each region, used by checkpoints. The
/// regions wrap as the brick table does.
struct Versions {
    gpu::Buffer buffer;
    uint64_t chunk_count = 0;
    Int3 regions;  ///< Along each axis; powers of two.

    [[nodiscard]] uint64_t region_count() const { return Box{{}, regions}.volume(); }
    [[nodiscard]] uint64_t regions_offset() const { return chunk_count * sizeof(uint32_t); }
    [[nodiscard]] uint64_t regions_bytes() const { return kChannelCount * region_count() * sizeof(uint32_t); }
    /// The word index of a region's version, counted from regions_offset().
    [[nodiscard]] size_t index_of(Int3 region, uint32_t channel) const {
        return (region.x & (regions.x - 1)) +
               regions.x * ((region.y & (regions.y - 1)) +
                            regions.y * ((region.z & (regions.z - 1)) + size_t{channel} * regions.z));
    }
};

}  // namespace scree
