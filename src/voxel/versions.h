#pragma once

#include "gpu/buffer.h"
#include "voxel/layout.h"

namespace scree {

/// A world's one record of what has changed. A *version* is the sequence number of the last step that wrote
/// to a place. Whoever keeps something that is made from the bricks compares versions with those that it last
/// saw.
///
/// The buffer has a word for each chunk, which also changes with the bricks that touch it, for meshes and
/// lights. Then, for each channel, it has a word for each region, for checkpoints. Those wrap as the brick
/// table does.
struct Versions {
    gpu::Buffer buffer;
    uint64_t chunk_count = 0;
    Int3 regions;  ///< Along each axis; powers of two.

    [[nodiscard]] uint64_t region_count() const { return Box{{}, regions}.volume(); }
    [[nodiscard]] uint64_t regions_offset() const { return chunk_count * sizeof(uint32_t); }
    [[nodiscard]] uint64_t regions_bytes() const { return kChannelCount * region_count() * sizeof(uint32_t); }
    /// Among the words from regions_offset() on.
    [[nodiscard]] size_t index_of(Int3 region, uint32_t channel) const {
        return (region.x & (regions.x - 1)) +
               regions.x * ((region.y & (regions.y - 1)) +
                            regions.y * ((region.z & (regions.z - 1)) + size_t{channel} * regions.z));
    }
};

}  // namespace scree
