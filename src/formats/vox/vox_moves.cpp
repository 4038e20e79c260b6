#include "formats/vox/vox_moves.h"

#include <algorithm>

#include "core/try.h"
#include "formats/vox/vox_parts.h"
#include "formats/vox/vox_scene.h"

namespace scree::io {
namespace {

/// The places that are kept for a part, and the voxels by which each is judged.
constexpr size_t kMaxPlaces = 64;
constexpr size_t kMaxJudgedVoxels = 4096;

struct CheckedMove {
    VoxBounds from;
    VoxTransform transform;
};

bool holds_cell(const VoxBounds& bounds, Long3 cell) {
    return min(cell, bounds.low) == bounds.low && max(cell + Long3{1, 1, 1}, bounds.high) == bounds.high;
}

Result<VoxTransform> transform_of_move(const VoxMove& move) {
    VoxTransform transform{.sign = {}, .shift = to_long3(move.origin)};
    for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
            for (const int sign : {-1, 1}) {
                Int3 step;
                step[to] = sign;
                if (move.steps[from] != step) continue;
                transform.source[to] = from;
                transform.sign[to] = sign;
                // A flipped cell's low corner comes from its high one.
                transform.shift[to] += (1 - sign) / 2;
            }
        }
    }
    if (transform.sign.x * transform.sign.y * transform.sign.z == 0)
        return fail("a move must keep to the axes, and to the size of the cells");
    return transform;
}

/// Moves that take the same cells on, step by step, become one.
Result<std::vector<CheckedMove>> joined_moves(std::span<const VoxMove> moves) {
    std::vector<CheckedMove> joined;
    for (const VoxMove& move : moves) {
        SCREE_ASSIGN(const VoxTransform transform, transform_of_move(move));
        const VoxBounds from{to_long3(move.from.min), to_long3(move.from.max)};
        if (!joined.empty() && joined.back().from.transformed(joined.back().transform) == from) {
            joined.back().transform = transform.after(joined.back().transform);
        } else {
            joined.push_back({from, transform});
        }
    }
    return joined;
}

/// All that has happened to an instance, as a transform of the cells' coordinates.
VoxTransform find_motion(const VoxFile& file, const VoxInstance& instance, std::span<const CheckedMove> moves,
                         const CellGrid& cells, const VoxPalette& palette) {
    const VoxModel& model = file.models[instance.model];
    const VoxTransform cell_from_model = instance.cell_from_pivot.after(pivot_from_model(model));
    const size_t stride = (model.voxels.size() / 4 / kMaxJudgedVoxels) | 1;
    std::vector<std::pair<Long3, uint8_t>> voxels;
    size_t number = 0;
    for_each_voxel(model.voxels, [&](Long3 voxel, uint8_t index) {
        if (number++ % stride == 0) voxels.emplace_back(cell_from_model.cell(voxel), index);
    });

    std::vector<VoxTransform> motions(1);
    for (const CheckedMove& move : moves) {
        for (const VoxTransform& motion : std::vector(motions)) {
            const auto is_taken = [&](const auto& voxel) {
                return holds_cell(move.from, motion.cell(voxel.first));
            };
            if (2 * std::ranges::count_if(voxels, is_taken) <= std::ssize(voxels)) continue;
            const VoxTransform next = move.transform.after(motion);
            std::erase(motions, next);
            motions.push_back(next);
        }
        while (motions.size() > kMaxPlaces) motions.erase(motions.begin() + 1);
    }

    // A cell that is there counts, and one of the right color counts double.
    const VoxBounds room{to_long3(cells.box().min), to_long3(cells.box().max)};
    const auto agreement = [&](const VoxTransform& motion) {
        size_t sum = 0;
        for (const auto& [at, index] : voxels) {
            const Cell cell = holds_cell(room, motion.cell(at)) ? cells.at(to_int3(motion.cell(at))) : Cell{};
            if (cell != Cell{}) sum += palette.index_of(cell) == index ? 2 : 1;
        }
        return sum;
    };
    // The latest wins a tie, since a symmetric part looks the same when it is turned.
    std::ranges::reverse(motions);
    return std::ranges::max(motions, {}, agreement);
}

class PartMover {
public:
    /// `motions` has that of each visible shape node.
    PartMover(VoxFile& file, std::map<int32_t, VoxTransform> motions)
        : file_(file), motions_(std::move(motions)) {}

    /// A group whose members have all gone together moves as a whole, so that its own pivot goes too.
    void move_below(int32_t id, const VoxTransform& above) {
        const VoxTransform scope = above.after(file_.nodes.at(id).transform);
        for (const int32_t child : file_.nodes.at(id).children) {
            std::vector<VoxTransform> found;
            collect_motions(child, found);
            if (found.empty()) continue;
            VoxNode& node = file_.nodes.at(child);
            if (node.kind == VoxNodeKind::kTransform &&
                std::ranges::count(found, found.front()) == std::ssize(found)) {
                move_node(node, scope.inverse().after(found.front()).after(scope));
            } else {
                move_below(child, scope);
            }
        }
    }

private:
    void collect_motions(int32_t id, std::vector<VoxTransform>& found) const {
        const VoxNode& node = file_.nodes.at(id);
        if (!is_shown(file_, node)) return;
        if (node.model) found.push_back(motions_.at(id));
        for (const int32_t child : node.children) collect_motions(child, found);
    }

    /// A damaged keyframe could not be written again, so its node stays.
    static void move_node(VoxNode& node, const VoxTransform& by) {
        const auto is_damaged = [](const auto& keyframe) { return !keyframe.second; };
        if (by == VoxTransform{} || std::ranges::any_of(node.transform_keyframes, is_damaged)) return;
        node.transform = by.after(node.transform);
        for (auto& [frame, transform] : node.transform_keyframes) transform = by.after(*transform);
        node.frame_bytes = {};
    }

    VoxFile& file_;
    std::map<int32_t, VoxTransform> motions_;
};

}  // namespace

Result<> move_vox_parts(VoxFile& file, Long3 origin, std::span<const VoxMove> moves, const CellGrid& cells,
                        const VoxPalette& palette) {
    if (moves.empty()) return {};
    SCREE_ASSIGN(const std::vector<CheckedMove> joined, joined_moves(moves));
    SCREE_ASSIGN(const std::vector<VoxInstance> instances, list_vox_instances(file, origin));
    if (instances.empty()) return {};
    std::map<int32_t, VoxTransform> motions;
    for (const VoxInstance& instance : instances)
        motions[instance.shape_node] = find_motion(file, instance, joined, cells, palette);
    PartMover(file, std::move(motions))
        .move_below(root_vox_node(file), VoxTransform{.shift = -origin}.after(kYUpFromZUp));
    return {};
}

}  // namespace scree::io
