#include "formats/vox/vox_scene.h"

#include <scree/files.h>

#include "core/try.h"

namespace scree::io {

Result<const VoxNode*> find_vox_node(const VoxFile& file, int32_t id) {
    const auto found = file.nodes.find(id);
    if (found == file.nodes.end()) return fail("the scene graph uses node {}, which is not in the file", id);
    return &found->second;
}

Result<const VoxModel*> find_vox_model(const VoxFile& file, int32_t index) {
    if (index < 0 || static_cast<size_t>(index) >= file.models.size()) {
        return fail("the scene graph uses model {}, which is not in the file", index);
    }
    return &file.models[index];
}

Error vox_too_deep() {
    return fail("the scene graph is nested too deeply; the limit is {} levels", kMaxVoxDepth);
}

Error vox_cycle(int32_t id) { return fail("the scene graph has a cycle: node {} contains itself", id); }

void draw_voxels(std::string_view voxels, const VoxTransform& transform, const VoxFile& file,
                 CellGrid& cells) {
    for_each_voxel(voxels, [&](Long3 voxel, uint8_t index) {
        const Long3 at = transform.cell(voxel);
        cells.set({static_cast<int32_t>(at.x), static_cast<int32_t>(at.y), static_cast<int32_t>(at.z)},
                  Cell::of(kStone, file.shown_index[index]));
    });
}

std::vector<Look> shown_palette(const VoxFile& file) {
    std::vector<Look> palette(kVoxColors);
    for (int index = 1; index < kVoxColors; ++index) {
        const uint16_t shown = file.shown_index[index];
        palette[shown - 1] = file.looks[index];
        palette[shown - 1].vox_index = static_cast<uint8_t>(index);
        palette[shown - 1].vox_place = static_cast<uint8_t>(shown - 1);
    }
    return palette;
}

}  // namespace scree::io
