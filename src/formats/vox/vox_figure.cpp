// Turns a MagicaVoxel scene graph into a Figure. Every pose of every part is worked out and measured first,
// so that a figure past the limits is refused before any cell is made.
#include <scree/files.h>
#include <scree/limits.h>

#include <algorithm>

#include "formats/vox/vox_scene.h"
#include "platform/about.h"

namespace scree {
namespace io {
namespace {

constexpr size_t kMaxFigureParts = 64;
constexpr size_t kMaxPartFrames = 256;
constexpr size_t kMaxPartKeyframes = 1024;  ///< With those that change nothing, which still take time.
constexpr uint32_t kMaxFrameNumber = 1'000'000;
constexpr int32_t kMaxPartSide = 256;
constexpr uint64_t kMaxFigureCells = uint64_t{1} << 27;

/// The nodes from the root down to one instance of a shape.
using NodePath = std::vector<const VoxNode*>;

/// Lists the visible shape instances of a scene graph, depth first.
class ShapeFinder {
public:
    explicit ShapeFinder(const VoxFile& file) : file_(file) {}

    Result<> visit(int32_t id) {
        SCREE_ASSIGN(const VoxNode* node, find_vox_node(file_, id));
        if (!is_shown(file_, *node) || shapeless_.contains(id)) return {};
        if (std::ranges::find(path_, node) != path_.end()) return vox_cycle(id);
        if (!node->model && path_.size() >= kMaxVoxDepth) return vox_too_deep();
        const size_t found_before = found_.size();
        path_.push_back(node);
        if (node->model) found_.push_back(path_);
        if (found_.size() > kMaxFigureParts) {
            return fail("the figure has too many parts; the limit is {}, so merge or hide some",
                        kMaxFigureParts);
        }
        for (const int32_t child : node->children) SCREE_TRY(visit(child));
        path_.pop_back();
        if (found_.size() == found_before) shapeless_.insert(id);
        return {};
    }

    [[nodiscard]] const std::vector<NodePath>& found() const { return found_; }

private:
    const VoxFile& file_;
    NodePath path_;
    std::vector<NodePath> found_;
    /// Branches without a shape are walked once, or nested instances of them would take exponential time.
    std::set<int32_t> shapeless_;
};

/// A PartFrame before it has cells.
struct PartPose {
    uint32_t frame = 0;
    const VoxModel* model = nullptr;
    VoxTransform scene_from_pivot;    ///< With y up.
    std::optional<VoxBounds> bounds;  ///< Of its cells in the scene, if it has any.

    [[nodiscard]] VoxTransform scene_from_model() const {
        return scene_from_pivot.after(pivot_from_model(*model));
    }
    [[nodiscard]] bool looks_like(const PartPose& other) const {
        return scene_from_pivot == other.scene_from_pivot && model->size == other.model->size &&
               (model == other.model || model->voxels == other.model->voxels);
    }
};

struct PosedPart {
    std::string_view name;
    std::vector<PartPose> poses;  ///< The first is that of frame 0.
    uint32_t last_keyframe = 0;
};

template <class T>
Result<> add_frame_numbers(const std::map<double, T>& keyframes, std::set<uint32_t>& frames) {
    for (const auto& [frame, value] : keyframes) {
        if (frame > kMaxFrameNumber || frame != static_cast<uint32_t>(frame)) {
            return fail("a keyframe is at frame {}; it must be a whole number up to {}", frame,
                        kMaxFrameNumber);
        }
        frames.insert(static_cast<uint32_t>(frame));
        if (frames.size() > kMaxPartKeyframes)
            return fail("it has too many keyframes; the limit is {}", kMaxPartKeyframes);
    }
    return {};
}

Result<PartPose> pose_in_frame(const VoxFile& file, const NodePath& path, uint32_t frame) {
    PartPose pose{.frame = frame, .scene_from_pivot = kYUpFromZUp};
    for (const VoxNode* node : path) {
        if (node->transform_keyframes.empty()) continue;
        const Result<VoxTransform>& transform = keyframe_at(node->transform_keyframes, frame)->second;
        if (!transform) return fail("frame {}: {}", frame, transform.error());
        pose.scene_from_pivot = pose.scene_from_pivot.after(*transform);
    }
    SCREE_ASSIGN(pose.model, find_vox_model(file, keyframe_at(path.back()->model_keyframes, frame)->second));
    const Int3 size = pose.model->size;
    if (std::max({size.x, size.y, size.z}) > kMaxPartSide) {
        return fail("its model has a size of {} x {} x {}; the limit is {} a side", size.x, size.y, size.z,
                    kMaxPartSide);
    }
    return pose;
}

/// Fills in the poses of `part`, except for their bounds.
Result<> pose_part(const VoxFile& file, const NodePath& path, PosedPart& part) {
    std::set<uint32_t> frames{0};
    for (const VoxNode* node : path) {
        SCREE_TRY(add_frame_numbers(node->transform_keyframes, frames));
        SCREE_TRY(add_frame_numbers(node->model_keyframes, frames));
    }
    part.last_keyframe = *frames.rbegin();
    for (const uint32_t frame : frames) {
        SCREE_ASSIGN(const PartPose pose, pose_in_frame(file, path, frame));
        if (!part.poses.empty() && pose.looks_like(part.poses.back())) continue;
        if (part.poses.size() == kMaxPartFrames)
            return fail("it changes in too many frames; the limit is {}", kMaxPartFrames);
        part.poses.push_back(pose);
    }
    return {};
}

Error about_figure_part(size_t index, const PosedPart& part, const Error& cause) {
    // A damaged name could hold anything, and a message is one short line.
    constexpr size_t kShownNameBytes = 40;
    std::string name(part.name.substr(0, kShownNameBytes));
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '?');
    return name.empty() ? fail("part {}: {}", index, cause)
                        : fail("part {} (\"{}\"): {}", index, name, cause);
}

Result<std::vector<PosedPart>> pose_parts(const VoxFile& file, const std::vector<NodePath>& paths) {
    std::vector<PosedPart> parts(paths.size());
    for (size_t index = 0; index < paths.size(); ++index) {
        for (const VoxNode* node : paths[index]) {
            if (!node->name.empty()) parts[index].name = node->name;
        }
        if (const Result<> posed = pose_part(file, paths[index], parts[index]); !posed)
            return about_figure_part(index, parts[index], posed.error());
    }
    return parts;
}

Result<std::vector<PosedPart>> find_figure_parts(const VoxFile& file) {
    if (file.models.empty()) return fail("the file holds no model");
    if (file.nodes.empty()) {
        // The models are the frames of one shape. One keyframe past the limit is enough to be refused.
        VoxNode shape;
        const auto count = static_cast<int32_t>(std::min(file.models.size(), kMaxPartKeyframes + 1));
        for (int32_t index = 0; index < count; ++index) shape.model_keyframes[index] = index;
        return pose_parts(file, {NodePath{&shape}});
    }
    ShapeFinder finder(file);
    SCREE_TRY(finder.visit(root_vox_node(file)));
    return pose_parts(file, finder.found());
}

std::optional<VoxBounds> bounds_of_pose(const PartPose& pose) {
    std::optional<VoxBounds> bounds;
    for_each_voxel(pose.model->voxels, [&](Long3 at, uint8_t) {
        const VoxBounds one{at, at + Long3{1, 1, 1}};
        bounds = unite(bounds.value_or(one), one);
    });
    return bounds ? std::optional(bounds->transformed(pose.scene_from_model())) : std::nullopt;
}

Error too_many_figure_cells() {
    return fail("the frames of the figure's parts add up to too many cells; the limit is {}",
                kMaxFigureCells);
}

/// Gives each pose its bounds, and returns the figure's origin in the scene. As in read_vox, that is the low
/// corner of frame 0's cells. If there are none, the first frame that has any stands in.
Result<Long3> measure_poses(std::vector<PosedPart>& parts) {
    uint64_t voxel_count = 0;
    std::map<uint32_t, Long3> low_by_frame;
    for (PosedPart& part : parts) {
        for (PartPose& pose : part.poses) {
            voxel_count += pose.model->voxels.size() / 4;
            if (voxel_count > kMaxFigureCells) return too_many_figure_cells();
            pose.bounds = bounds_of_pose(pose);
            if (!pose.bounds) continue;
            Long3& low = low_by_frame.try_emplace(pose.frame, pose.bounds->low).first->second;
            low = min(low, pose.bounds->low);
        }
    }
    if (low_by_frame.empty()) return fail("the file holds no visible voxels");
    return low_by_frame.begin()->second;
}

/// The pose must be within the range that check_poses allows.
Box box_of_pose(const PartPose& pose, Long3 origin) {
    return pose.bounds ? Box{to_int3(pose.bounds->low - origin), to_int3(pose.bounds->high - origin)} : Box();
}

Result<> check_poses(const std::vector<PosedPart>& parts, Long3 origin) {
    uint64_t cell_count = 0;
    for (size_t index = 0; index < parts.size(); ++index) {
        for (const PartPose& pose : parts[index].poses) {
            const Long3 pivot = pose.scene_from_pivot.shift - origin;
            const int64_t distance = std::max({std::abs(pivot.x), std::abs(pivot.y), std::abs(pivot.z)});
            if (distance > kMaxSide) {
                return about_figure_part(
                    index, parts[index],
                    fail("in frame {} it is {} cells from the figure's origin; the limit is {}", pose.frame,
                         distance, kMaxSide));
            }
            cell_count += bricks_of(box_of_pose(pose, origin)).volume() * kBrickCells;
        }
    }
    if (cell_count > kMaxFigureCells) return too_many_figure_cells();
    return {};
}

Result<PartFrame> draw_pose(const VoxFile& file, const PartPose& pose, Long3 origin) {
    const VoxTransform figure_from_scene{.shift = -origin};
    Model model{.palette = shown_palette(file)};
    if (pose.bounds) {
        SCREE_ASSIGN(model.cells, CellGrid::create(box_of_pose(pose, origin)));
        draw_voxels(pose.model->voxels, figure_from_scene.after(pose.scene_from_model()), file, model.cells);
    }
    const Long3 pivot = pose.scene_from_pivot.shift - origin;
    return PartFrame{pose.frame,
                     std::make_shared<const Model>(std::move(model)),
                     {static_cast<float>(pivot.x), static_cast<float>(pivot.y), static_cast<float>(pivot.z)}};
}

Result<Figure> build_figure(const VoxFile& file) {
    SCREE_ASSIGN(std::vector<PosedPart> parts, find_figure_parts(file));
    SCREE_ASSIGN(const Long3 origin, measure_poses(parts));
    SCREE_TRY(check_poses(parts, origin));
    Figure figure;
    for (const PosedPart& posed : parts) {
        FigurePart part{.name = std::string(posed.name)};
        for (const PartPose& pose : posed.poses) {
            SCREE_ASSIGN(PartFrame frame, draw_pose(file, pose, origin));
            part.frames.push_back(std::move(frame));
        }
        figure.parts.push_back(std::move(part));
        figure.frame_count = std::max(figure.frame_count, posed.last_keyframe + 1);
    }
    return figure;
}

}  // namespace
}  // namespace io

Result<Figure> read_figure(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<Figure> {
        SCREE_ASSIGN(const std::string bytes, io::read_vox_bytes(path));
        SCREE_ASSIGN(const io::VoxFile file, io::parse_vox(bytes));
        return io::build_figure(file);
    });
}

}  // namespace scree
