#include "formats/vox/vox_tiles.h"

#include "core/for_each.h"
#include "formats/bytes.h"
#include "formats/vox/vox_scene.h"

namespace scree::io {

VoxNode& start_vox_graph(VoxFile& file) {
    file.nodes[0] = {.children = {1}};
    return file.nodes[1] = {.kind = VoxNodeKind::kGroup};
}

VoxNode& add_vox_instance(VoxFile& file, VoxNode& group, const VoxNode& place) {
    const int32_t id = file.nodes.rbegin()->first + 1;
    group.children.push_back(id);
    (file.nodes[id] = place).children = {id + 1};
    return file.nodes[id + 1] = {.kind = VoxNodeKind::kShape};
}

void add_vox_tiles(VoxFile& file, VoxNode& group, const VoxNode& place, const CellGrid& cells,
                   const VoxPalette& palette) {
    const Box box = cells.tight_box();
    // The voxels of each tile, by the tile's number along the file's x, y and z.
    std::map<std::array<int32_t, 3>, std::string> tiles;
    for_each_filled(cells, [&](Int3 at, Cell cell) {
        const Int3 v{at.x - box.min.x, box.max.z - 1 - at.z, at.y - box.min.y};
        append_bytes(tiles[{v.x / kVoxModelEdge, v.y / kVoxModelEdge, v.z / kVoxModelEdge}],
                     std::array{static_cast<uint8_t>(v.x), static_cast<uint8_t>(v.y),
                                static_cast<uint8_t>(v.z), palette.index_of(cell)});
    });
    const Int3 size{box.size().x, box.size().z, box.size().y};
    for (auto& [tile, voxels] : tiles) {
        const Int3 low = Int3{tile[0], tile[1], tile[2]} * kVoxModelEdge;
        const VoxModel model{min(size - low, Int3{1, 1, 1} * kVoxModelEdge),
                             file.unpacked.emplace_back(std::move(voxels))};
        VoxNode at_pivot = place;
        at_pivot.transform.shift = place.transform.shift + to_long3(low) - pivot_from_model(model).shift;
        VoxNode& shape = add_vox_instance(file, group, at_pivot);
        shape.model = shape.model_keyframes[0] = static_cast<int32_t>(file.models.size());
        file.models.push_back(model);
    }
}

}  // namespace scree::io
