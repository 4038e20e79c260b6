#include "stream/regions.h"

#include <utility>

#include "core/try.h"

namespace scree::stream {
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
    for (int y = 0; y < kRegionEdge; ++y) {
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

void Scratch::warn(std::string line) {
    const std::lock_guard guard(mutex_);
    if (std::exchange(last_, line) != line) warnings_.push_back(std::move(line));
}

std::vector<std::string> Scratch::take_warnings() {
    const std::lock_guard guard(mutex_);
    return std::exchange(warnings_, {});
}

Region::~Region() {
    if (piece_) scratch_->file().release(*piece_);
}

void Region::fill(const CellGrid& cells, const std::vector<Look>& palette, const MaterialTable& materials) {
    for (int i = 0; i < kSummaryEdge * kSummaryEdge; ++i) {
        const Int3 foot = cells.box().min + Int3{i % kSummaryEdge * 4 + 2, 0, i / kSummaryEdge * 4 + 2};
        summary_.columns[i] = summary_of(cells, foot, palette, materials);
    }
    const Result<> packed = io::pack_chunks(cells, [&](io::PackedChunk chunk) -> Result<> {
        if (const auto piece = scratch_->file().append(chunk.bytes)) {
            piece_ = *piece;
        } else {
            scratch_->warn(
                "changed land cannot go to the folder for temporary files, so it stays in memory: " +
                piece.error().message);
            bytes_ = std::move(chunk.bytes);
        }
        return {};
    });
    if (!packed) bytes_ = packed.error();
    filled_ = true;
}

Result<io::PackedChunk> Region::packed() const {
    Result<std::string> read = piece_ ? scratch_->file().read(*piece_) : Result(bytes_);
    if (!read) {
        const Int3 at = place() * kRegionEdge;
        scratch_->warn(fmt::format("the changes to the region at {},{},{} are lost: {}", at.x, at.y, at.z,
                                   read.error().message));
    }
    SCREE_ASSIGN(std::string bytes, std::move(read));
    return io::PackedChunk{place(), std::move(bytes)};
}

Result<CellGrid> Region::cells() const {
    SCREE_ASSIGN(const io::PackedChunk chunk, packed());
    return unpack_region(chunk);
}

Result<CellGrid> unpack_region(const io::PackedChunk& chunk) {
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(cells_of_region(chunk.position)));
    if (!chunk.bytes.empty()) SCREE_TRY(io::unpack_chunk(chunk.position, chunk.bytes, cells));
    return cells;
}

std::vector<std::shared_ptr<const Region>> regions_in(const Regions& regions, const Box& cells) {
    const Box places = io::chunks_of(cells);
    std::vector<std::shared_ptr<const Region>> found;
    for (auto at = regions.lower_bound({places.min.x, INT32_MAX, INT32_MIN});
         at != regions.end() && at->first.x < places.max.x; ++at) {
        if (places.contains(at->first)) found.push_back(at->second);
    }
    return found;
}

}  // namespace scree::stream
