#include "formats/vox/vox_scene.h"

#include <scree/files.h>

#include <cmath>

#include "core/try.h"

namespace scree::io {
namespace {

/// Past the last keyframe of a node that loops, the frame that `frame` repeats.
template <class T>
double looped_frame(const VoxNode& node, const std::map<double, T>& keyframes, double frame) {
    const double first = keyframes.begin()->first;
    const double last = keyframes.rbegin()->first;
    return node.loops && frame > last ? first + std::fmod(frame - first, last - first + 1) : frame;
}

}  // namespace

Result<VoxTransform> transform_in_frame(const VoxNode& node, uint32_t frame) {
    const auto& keyframes = node.transform_keyframes;
    if (frame == 0 || keyframes.empty()) return node.transform;
    const double time = looped_frame(node, keyframes, frame);
    const auto before = keyframe_at(keyframes, time);
    const auto after = std::next(before);
    if (!before->second || after == keyframes.end() || time <= before->first) return before->second;
    if (!after->second) return after->second;
    VoxTransform transform = *before->second;
    for (int axis = 0; axis < 3; ++axis) {
        // Dividing last keeps a whole number of cells exact.
        const double sum = static_cast<double>(transform.shift[axis]) * (after->first - time) +
                           static_cast<double>(after->second->shift[axis]) * (time - before->first);
        if (const double shift = sum / (after->first - before->first); std::isfinite(shift))
            transform.shift[axis] = static_cast<int64_t>(shift);
    }
    return transform;
}

int32_t model_in_frame(const VoxNode& node, uint32_t frame) {
    return keyframe_at(node.model_keyframes, looped_frame(node, node.model_keyframes, frame))->second;
}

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
        cells.set(to_int3(transform.cell(voxel)), Cell::of(file.materials[index], file.shown_index[index]));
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
