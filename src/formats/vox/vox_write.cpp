// Writes a MagicaVoxel scene: a group with one model for each tile of 256 cells a side that holds a cell.
#include <scree/export.h>

#include "formats/vox/vox_chunks.h"
#include "formats/vox/vox_tiles.h"
#include "platform/about.h"

namespace scree {
namespace io {
namespace {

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

/// The scene is centered on the ground.
void append_scene(std::string& bytes, const CellGrid& cells, const VoxPalette& palette) {
    const Int3 size = cells.tight_box().size();
    VoxFile file;
    add_vox_tiles(file, start_vox_graph(file),
                  {.transform = {.shift = {-(size.x / 2), -(size.z / 2), 0}}, .layer = 0}, cells, palette);
    for (const VoxModel& model : file.models) {
        append_model(bytes, model);
        // A large scene is not held twice.
        file.unpacked.pop_front();
    }
    for (const auto& [id, node] : file.nodes) append_node(bytes, id, node);
    append_chunk(bytes, "LAYR", {0, 0, -1});
}

}  // namespace
}  // namespace io

Result<VoxReport> write_vox(const std::filesystem::path& path, const Model& model,
                            const MaterialTable& materials) {
    return io::about(path, [&]() -> Result<VoxReport> {
        SCREE_ASSIGN(const io::VoxPalette palette, io::choose_vox_palette(model, materials));
        std::string chunks;
        io::append_scene(chunks, model.cells, palette);
        io::append_palette(chunks, palette.looks);

        constexpr int32_t kVersion = 150;
        SCREE_TRY(io::write_vox_chunks(path, kVersion, chunks));
        return palette.report;
    });
}

}  // namespace scree
