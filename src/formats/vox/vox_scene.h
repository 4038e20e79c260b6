// What the readers of .vox files share: following a scene graph's references, and turning voxels into cells.
#pragma once

#include <scree/model.h>

#include "formats/vox/vox_file.h"

namespace scree::io {

inline constexpr VoxTransform kYUpFromZUp{.source = {0, 2, 1}, .sign = {1, 1, -1}};

/// The cells from `low` up to, but not including, `high`.
struct VoxBounds {
    Long3 low;
    Long3 high;

    bool operator==(const VoxBounds&) const = default;
    [[nodiscard]] VoxBounds transformed(const VoxTransform& transform) const {
        const Long3 a = transform.point(low);
        const Long3 b = transform.point(high);
        return {min(a, b), max(a, b)};
    }
};

/// Each coordinate must fit.
inline Int3 to_int3(Long3 at) {
    return {static_cast<int32_t>(at.x), static_cast<int32_t>(at.y), static_cast<int32_t>(at.z)};
}

inline Long3 to_long3(Int3 at) { return {at.x, at.y, at.z}; }

inline VoxBounds unite(const VoxBounds& a, const VoxBounds& b) {
    return {min(a.low, b.low), max(a.high, b.high)};
}

/// Calls `visit(Long3 position, uint8_t color_index)` for each voxel that is not empty.
template <class Visit>
void for_each_voxel(std::string_view voxels, Visit visit) {
    for (size_t start = 0; start < voxels.size(); start += 4) {
        const auto byte = [&](size_t offset) { return static_cast<uint8_t>(voxels[start + offset]); };
        if (byte(3) != 0) visit(Long3{byte(0), byte(1), byte(2)}, byte(3));
    }
}

/// A model's pivot is the middle of its box, rounded down.
inline VoxTransform pivot_from_model(const VoxModel& model) {
    return {.shift = -Long3{model.size.x / 2, model.size.y / 2, model.size.z / 2}};
}

inline bool is_shown(const VoxFile& file, const VoxNode& node) {
    return !node.hidden && !file.hidden_layers.contains(node.layer);
}

/// `file` must have nodes.
inline int32_t root_vox_node(const VoxFile& file) {
    return file.nodes.contains(0) ? 0 : file.nodes.begin()->first;
}

/// The keyframe that holds in `frame`. There must be at least one.
template <class T>
auto keyframe_at(const std::map<double, T>& keyframes, double frame) {
    const auto next = keyframes.upper_bound(frame);
    return next == keyframes.begin() ? next : std::prev(next);
}

/// Between keyframes the shift is interpolated linearly, and the rotation holds.
Result<VoxTransform> transform_in_frame(const VoxNode& node, uint32_t frame);
/// `node` must be a shape.
int32_t model_in_frame(const VoxNode& node, uint32_t frame);

Result<const VoxNode*> find_vox_node(const VoxFile& file, int32_t id);
Result<const VoxModel*> find_vox_model(const VoxFile& file, int32_t index);

Error vox_too_deep();
Error vox_cycle(int32_t id);

/// The transformed voxels must be in the box of `cells`.
void draw_voxels(std::string_view voxels, const VoxTransform& transform, const VoxFile& file,
                 CellGrid& cells);

/// The box around the visible voxels of the first `frame_count` frames, with y up. Fails if the scene graph
/// is damaged or past a limit in one of them, or if there are no such voxels.
Result<VoxBounds> measure_vox_frames(const VoxFile& file, uint32_t frame_count);
/// The visible voxels of a frame in their tight box, with y up and `origin` moved to 0. There may be none.
Result<Model> draw_vox_frame(const VoxFile& file, uint32_t frame, Long3 origin);

/// The palette of the cells that draw_voxels makes, in the order that the editor shows.
std::vector<Look> shown_palette(const VoxFile& file);

}  // namespace scree::io
