#pragma once

#include <scree/limits.h>
#include <scree/material.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "core/warnings.h"
#include "formats/save/save_chunk.h"
#include "persist/chunk_args.h"
#include "platform/scratch_file.h"

namespace scree::persist {

constexpr Box cells_of_region(Int3 region) {
    return {region * io::kChunkEdge, (region + Int3{1, 1, 1}) * io::kChunkEdge};
}

/// Where the chunks of one world keep their bytes.
struct ChunkHeap {
    uint64_t memory_limit = 0;  ///< While `bytes` is above it, new chunks go to `file`.
    std::shared_ptr<Warnings> warnings;
    std::atomic<uint64_t> bytes = 0;  ///< Of all chunks that exist.
    std::mutex appending;
    io::ScratchFile file;
};

/// One region's bricks at one moment, compressed. It is filled once, and from then on checkpoints share it,
/// and any thread may read it.
class Chunk {
public:
    Chunk(std::shared_ptr<ChunkHeap> heap, Int3 region) : heap_(std::move(heap)), region_(region) {}
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;
    ~Chunk();

    /// Notes what an endless world needs of a region beyond its window. Call it before fill.
    void summarize(const CellGrid& cells, const std::vector<Look>& palette, const MaterialTable& materials);
    /// With what pack_region gave, or with why the cells are lost.
    void fill(Result<std::string> bytes);
    [[nodiscard]] bool filled() const { return filled_; }

    [[nodiscard]] Int3 region() const { return region_; }
    /// The rest need a chunk that is filled.
    [[nodiscard]] const RegionSummary* summary() const { return summary_.get(); }
    [[nodiscard]] uint64_t cell_hash() const { return cell_hash_; }  ///< 0 unless it was summarized.
    [[nodiscard]] uint64_t size_bytes() const { return size_bytes_; }
    /// Its bytes are empty if it is all air. A failure to read them is also a warning.
    [[nodiscard]] Result<io::PackedChunk> packed() const;
    [[nodiscard]] Result<CellGrid> cells() const;

private:
    std::shared_ptr<ChunkHeap> heap_;
    Int3 region_;
    std::unique_ptr<RegionSummary> summary_;
    std::optional<io::ScratchFile::Piece> piece_;
    Result<std::string> bytes_{std::string()};
    uint64_t size_bytes_ = 0;
    uint64_t cell_hash_ = 0;
    std::atomic<bool> filled_ = false;
};

/// `cells` is one whole region. If it is all air, it has no bytes.
Result<std::string> pack_region(const CellGrid& cells);
Result<CellGrid> unpack_region(const io::PackedChunk& chunk);

/// By x, then z, then from the top down.
struct RegionOrder {
    bool operator()(Int3 a, Int3 b) const { return std::tuple(a.x, a.z, b.y) < std::tuple(b.x, b.z, a.y); }
};
/// A region that has no chunk is as the world makes it: air in a bounded world, and its land in an endless
/// one.
using ChunkMap = std::map<Int3, std::shared_ptr<const Chunk>, RegionOrder>;
using Chunks = std::vector<std::shared_ptr<const Chunk>>;

/// Those that touch `cells`, in the map's order.
Chunks chunks_in(const ChunkMap& chunks, const Box& cells);
/// The regions in which the two maps do not share one chunk.
std::vector<Int3> differences(const ChunkMap& one, const ChunkMap& other);

}  // namespace scree::persist
