// Writes a MagicaVoxel scene: a group with one model for each tile of 256 cells a side that holds a cell.
#include <scree/export.h>

#include <map>

#include "core/for_each.h"
#include "formats/bytes.h"
#include "formats/vox/vox_chunks.h"
#include "formats/vox/vox_palette.h"
#include "platform/about.h"

namespace scree {
namespace io {
namespace {

constexpr int kTileEdge = 256;

void append_transform(std::string& bytes, int32_t node, int32_t layer, Int3 shift) {
    std::string frame;
    append_dictionary(frame, {{"_t", fmt::format("{} {} {}", shift.x, shift.y, shift.z)}});
    // The node, no attributes, its child, a reserved field, its layer and one frame.
    append_chunk(bytes, "nTRN", {node, 0, node + 1, -1, layer, 1}, frame);
}

/// The order in which the editor shows the palette, unless it is that of the indices.
void append_shown_order(std::string& bytes, const std::array<Look, kVoxColors>& looks) {
    std::array<int, kVoxColors> order{};
    order.fill(-1);
    std::vector<int> unplaced{0};
    bool moved = false;
    for (int index = kVoxColors - 1; index > 0; --index) {
        const int place = looks[index].vox_index != 0 ? looks[index].vox_place : index - 1;
        moved = moved || place != index - 1;
        (order[place] < 0 ? order[place] : unplaced.emplace_back()) = index;
    }
    std::string indices;
    for (const int index : order) {
        indices += static_cast<char>(index >= 0 ? index : unplaced.back());
        if (index < 0) unplaced.pop_back();
    }
    if (moved) append_chunk(bytes, "IMAP", {}, indices);
}

void append_palette(std::string& bytes, const std::array<Look, kVoxColors>& looks) {
    append_colors(bytes, looks);
    append_shown_order(bytes, looks);
    for (int index = 1; index < kVoxColors; ++index) append_material(bytes, index, looks[index]);
}

/// The voxels of each tile, by the tile's number along the file's x, y and z.
using Tiles = std::map<std::array<int32_t, 3>, std::string>;

Tiles gather_tiles(const CellGrid& cells, const Box& box, const VoxPalette& palette) {
    Tiles tiles;
    for_each_filled(cells, [&](Int3 at, Cell cell) {
        const Int3 v{at.x - box.min.x, box.max.z - 1 - at.z, at.y - box.min.y};
        append_bytes(tiles[{v.x / kTileEdge, v.y / kTileEdge, v.z / kTileEdge}],
                     std::array{static_cast<uint8_t>(v.x), static_cast<uint8_t>(v.y),
                                static_cast<uint8_t>(v.z), palette.index_of(cell)});
    });
    return tiles;
}

/// `size` is that of the whole scene, in the file's axes.
void append_scene(std::string& bytes, Tiles tiles, Int3 size) {
    std::string children;
    std::string nodes;
    int32_t count = 0;
    for (auto& [tile, voxels] : tiles) {
        const Int3 low = Int3{tile[0], tile[1], tile[2]} * kTileEdge;
        const Int3 side = min(size - low, Int3{kTileEdge, kTileEdge, kTileEdge});
        append_model(bytes, {side, voxels});
        std::string().swap(voxels);

        // A transform places the middle of its model, rounded down.
        const int32_t node = 2 + 2 * count;
        append_ints(children, {node});
        append_transform(nodes, node, 0,
                         low + Int3{side.x / 2 - size.x / 2, side.y / 2 - size.y / 2, side.z / 2});
        append_chunk(nodes, "nSHP", {node + 1, 0, 1, count++, 0});
    }
    append_transform(bytes, 0, -1, {});
    append_chunk(bytes, "nGRP", {1, 0, count}, children);
    bytes += nodes;
    append_chunk(bytes, "LAYR", {0, 0, -1});
}

}  // namespace
}  // namespace io

Result<VoxReport> write_vox(const std::filesystem::path& path, const Model& model,
                            const MaterialTable& materials) {
    return io::about(path, [&]() -> Result<VoxReport> {
        SCREE_ASSIGN(const io::VoxPalette palette, io::choose_vox_palette(model, materials));
        const Box box = model.cells.tight_box();
        const Int3 size = box.size();
        std::string chunks;
        io::append_scene(chunks, io::gather_tiles(model.cells, box, palette), {size.x, size.z, size.y});
        io::append_palette(chunks, palette.looks);

        constexpr int32_t kVersion = 150;
        SCREE_TRY(io::write_vox_chunks(path, kVersion, chunks));
        return palette.report;
    });
}

}  // namespace scree
