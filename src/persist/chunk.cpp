#include "persist/chunk.h"

#include <utility>

#include "core/try.h"
#include "core/turf.h"

namespace scree::persist {
namespace {

uint32_t direct_color_of(Cell cell, const Material& material, const std::vector<Look>& palette) {
    if (cell.color() >= kDirectColor) return cell.color();
    const Rgb color = cell.color() == 0 || cell.color() > palette.size() ? material.look.color
                                                                         : palette[cell.color() - 1].color;
    return direct_color(color.r << 16 | color.g << 8 | color.b);
}

RegionColumn summary_of(const CellGrid& cells, Int3 foot, const std::vector<Look>& palette,
                        const MaterialTable& materials) {
    RegionColumn column{};
    uint32_t top = 0;
    for (int y = 0; y < io::kChunkEdge; ++y) {
        const Cell cell = cells.at(foot + Int3{0, y, 0});
        const Material* material = materials.find(cell.material());
        if (material == nullptr || material->phase == Phase::kGas) continue;
        if (cell.material() == kWater) {
            column.water = y + 1;
            continue;
        }
        const uint32_t color = direct_color_of(cell, *material, palette);
        if (column.solid + 1 == uint64_t{1} << y) top = color;
        column.solid |= uint64_t{1} << y;
        column.colors = top | color << 16;
    }
    return column;
}

}  // namespace

Chunk::~Chunk() {
    heap_->bytes -= size_bytes_;
    if (piece_) heap_->file.release(*piece_);
}

void Chunk::summarize(const CellGrid& cells, const std::vector<Look>& palette,
                      const MaterialTable& materials) {
    cell_hash_ = io::hash_cells(cells);
    summary_ = std::make_unique<RegionSummary>(RegionSummary{.region = region_});
    for (int i = 0; i < kSummaryEdge * kSummaryEdge; ++i) {
        const Int3 foot = cells.box().min + Int3{i % kSummaryEdge * 4 + 2, 0, i / kSummaryEdge * 4 + 2};
        summary_->columns[i] = summary_of(cells, foot, palette, materials);
    }
}

void Chunk::fill(Result<std::string> bytes) {
    size_bytes_ = bytes ? bytes->size() : 0;
    if (const uint64_t total = heap_->bytes += size_bytes_; size_bytes_ > 0 && total > heap_->memory_limit) {
        const std::lock_guard lock(heap_->appending);
        if (const auto piece = heap_->file.append(*bytes)) {
            piece_ = *piece;
        } else {
            heap_->warnings->add(
                "changed land cannot go to the folder for temporary files, so it stays in memory: " +
                piece.error().message);
        }
    }
    if (!piece_) bytes_ = std::move(bytes);
    filled_ = true;
}

Result<io::PackedChunk> Chunk::packed() const {
    Result<std::string> read = piece_ ? heap_->file.read(*piece_) : Result(bytes_);
    if (!read) {
        const Int3 at = cells_of_region(region_).min;
        heap_->warnings->add(fmt::format("the changes to the region at {},{},{} are lost: {}", at.x, at.y,
                                         at.z, read.error()));
    }
    SCREE_ASSIGN(std::string bytes, std::move(read));
    return io::PackedChunk{region_, std::move(bytes)};
}

Result<CellGrid> Chunk::cells() const {
    SCREE_ASSIGN(const io::PackedChunk chunk, packed());
    return unpack_region(chunk);
}

Result<std::string> pack_region(const CellGrid& cells) {
    std::string bytes;
    SCREE_TRY(io::pack_chunks(cells, [&](io::PackedChunk chunk) {
        bytes = std::move(chunk.bytes);
        return Result<>();
    }));
    return bytes;
}

Result<CellGrid> unpack_region(const io::PackedChunk& chunk) {
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(cells_of_region(chunk.position)));
    if (!chunk.bytes.empty()) SCREE_TRY(io::unpack_chunk(chunk.position, chunk.bytes, cells));
    return cells;
}

Chunks chunks_in(const ChunkMap& chunks, const Box& cells) {
    const Box regions = io::chunks_of(cells);
    Chunks found;
    for (auto at = chunks.lower_bound({regions.min.x, INT32_MAX, INT32_MIN});
         at != chunks.end() && at->first.x < regions.max.x; ++at) {
        if (regions.contains(at->first)) found.push_back(at->second);
    }
    return found;
}

std::vector<Int3> differences(const ChunkMap& one, const ChunkMap& other) {
    std::vector<Int3> regions;
    for (const auto& [region, chunk] : one) {
        if (const auto twin = other.find(region); twin == other.end() || twin->second != chunk)
            regions.push_back(region);
    }
    for (const auto& [region, chunk] : other) {
        if (!one.contains(region)) regions.push_back(region);
    }
    return regions;
}

}  // namespace scree::persist
