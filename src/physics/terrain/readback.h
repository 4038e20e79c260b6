// How physics sees the world: copies of the tiles around what moves, taken at a fixed point of the world's
// queue.
#pragma once

#include <string>
#include <unordered_map>

#include "core/hash.h"
#include "physics/terrain/tile_bits.h"
#include "smooth/smooth_store.h"
#include "voxel/turn.h"

namespace scree::physics {

/// The densities of smooth terrain, from one cell below a tile's corner: x runs fastest, then y, then z.
using TileSamples = std::array<uint8_t, size_t{4} * kTileSampleWords>;

/// `at` counts from the tile's corner, and may be -1.
constexpr int density_in(const TileSamples& samples, Int3 at) {
    return samples[at.x + 1 + kTileSamples * (at.y + 1 + kTileSamples * (at.z + 1))];
}

struct TileHash {
    size_t operator()(Int3 tile) const { return hash_cell(tile, 0); }
};

/// Plain data, which checkpoints share.
struct Readback {
    std::vector<Int3> tiles;
    std::vector<SharedTileBits> bits;  ///< For each tile; never null.
    std::vector<std::shared_ptr<const TileSamples>>
        samples;                ///< For each tile; null where there is no smooth terrain.
    std::vector<Int3> meadows;  ///< The cells of grass that the request's rays found on top of the land.

    [[nodiscard]] uint64_t size_bytes() const {
        const auto filled = bits.size() - std::ranges::count(bits, empty_tile_bits());
        return filled * sizeof(TileBits) + tiles.size() * (sizeof(Int3) + 2 * sizeof(SharedTileBits));
    }
    /// For saves; docs/save-format.md has the layout.
    [[nodiscard]] std::string to_bytes() const;
    [[nodiscard]] static Result<Readback> from_bytes(std::string_view bytes);
};
using SharedReadback = std::shared_ptr<const Readback>;

class TerrainReader {
public:
    /// `smooth` must outlive this.
    explicit TerrainReader(SmoothStore& smooth) : smooth_(smooth) {}

    /// Reads the tiles, and casts the rays, at this point of `turn`, where the world has these `bounds`.
    Ticket<SharedReadback> read(Turn& turn, std::vector<Int3> tiles, std::span<const Ray> rays = {},
                                const Box& bounds = {});

private:
    class SampleJob;
    /// Smooth terrain changes rarely, so the samples of the last reads are used again until it does.
    struct SampleCache {
        uint64_t revision = 0;
        std::unordered_map<Int3, std::shared_ptr<TileSamples>, TileHash> tiles;
    };

    SmoothStore& smooth_;
    std::shared_ptr<SampleCache> cache_ = std::make_shared<SampleCache>();
};

}  // namespace scree::physics
