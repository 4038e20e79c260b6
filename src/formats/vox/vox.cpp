// Turns a MagicaVoxel scene graph into cells. The graph is measured first, each node once, so that a small
// file that describes an enormous scene is refused before any cell is made.
#include <scree/files.h>
#include <scree/limits.h>

#include <bitset>
#include <deque>

#include "core/text.h"
#include "formats/vox/vox_scene.h"
#include "platform/about.h"

namespace scree {
namespace io {
namespace {

struct Part;

/// A part in its place. Without a part, nothing is visible.
struct Placed {
    const Part* part = nullptr;
    VoxTransform transform;

    [[nodiscard]] Placed within(const VoxTransform& outer) const { return {part, outer.after(transform)}; }
    [[nodiscard]] VoxBounds bounds() const;
};

/// A model with voxels, or a group of two or more visible things.
struct Part {
    std::string_view voxels;
    std::vector<Placed> members;
    VoxBounds bounds;
    uint64_t depth = 0;
    uint64_t instance_count = 0;
    uint64_t voxel_count = 0;
    uint64_t brick_count = 0;  ///< An estimate: each instance is taken to have bricks of its own.
};

VoxBounds Placed::bounds() const { return part->bounds.transformed(transform); }

Part measure(const VoxModel& model) {
    Part part{.voxels = model.voxels, .instance_count = 1, .voxel_count = model.voxels.size() / 4};
    std::optional<VoxBounds> bounds;
    std::bitset<size_t{32} * 32 * 32> bricks;
    for_each_voxel(model.voxels, [&](Long3 at, uint8_t) {
        const VoxBounds one{at, at + Long3{1, 1, 1}};
        bounds = unite(bounds.value_or(one), one);
        bricks[at.x >> 3 | (at.y >> 3) << 5 | (at.z >> 3) << 10] = true;
    });
    part.bounds = bounds.value_or(VoxBounds());
    part.brick_count = bricks.count();
    return part;
}

Result<> add_member(Part& group, const Placed& member) {
    group.bounds = group.members.empty() ? member.bounds() : unite(group.bounds, member.bounds());
    group.members.push_back(member);
    group.instance_count += member.part->instance_count;
    group.voxel_count += member.part->voxel_count;
    group.brick_count += member.part->brick_count;
    group.depth = std::max(group.depth, member.part->depth + 1);
    if (group.depth > kMaxVoxDepth) return vox_too_deep();
    if (group.instance_count > kMaxVoxInstances) {
        return fail("the scene graph nests into too many instances; the limit is {}", kMaxVoxInstances);
    }
    if (group.voxel_count > kMaxVoxVoxels) {
        return fail("the scene's instances add up to too many voxels; the limit is {}", kMaxVoxVoxels);
    }
    return {};
}

/// The visible scene, with chains of transforms folded and empty branches dropped. Walking it then takes
/// time in proportion to its instances.
class Graph {
public:
    explicit Graph(const VoxFile& file) : file_(file) {
        for (const VoxModel& model : file.models) parts_.push_back(measure(model));
    }

    /// The scene in one frame, with y up. It is valid until the next call.
    Result<Placed> root(uint32_t frame) {
        if (file_.models.empty()) return fail("the file holds no model");
        frame_ = frame;
        parts_.resize(file_.models.size());
        placed_.clear();
        // Without a scene graph, further models are the frames of an animation.
        SCREE_ASSIGN(const Placed scene, file_.nodes.empty()
                                             ? place_model(static_cast<int32_t>(frame % file_.models.size()))
                                             : place_node(root_vox_node(file_), 1));
        return scene.within(kYUpFromZUp);
    }

private:
    Result<Placed> place_model(int32_t index) const {
        SCREE_ASSIGN(const VoxModel* model, find_vox_model(file_, index));
        if (parts_[index].brick_count == 0) return Placed();
        return Placed{&parts_[index], pivot_from_model(*model)};
    }

    Result<Placed> place_node(int32_t id, uint64_t depth) {
        SCREE_ASSIGN(const VoxNode* found, find_vox_node(file_, id));
        const VoxNode& node = *found;
        if (!is_shown(file_, node)) return Placed();
        if (node.model) return place_model(model_in_frame(node, frame_));

        const auto [entry, is_new] = placed_.try_emplace(id);
        std::optional<Placed>& placed = entry->second;
        if (placed) return *placed;
        if (!is_new) return vox_cycle(id);
        if (depth > kMaxVoxDepth) return vox_too_deep();
        SCREE_ASSIGN(const Placed content, place_children(node, depth));
        SCREE_ASSIGN(const VoxTransform transform, transform_in_frame(node, frame_));
        placed = content.within(transform);
        return *placed;
    }

    Result<Placed> place_children(const VoxNode& node, uint64_t depth) {
        Part group;
        for (const int32_t child : node.children) {
            SCREE_ASSIGN(const Placed member, place_node(child, depth + 1));
            if (member.part != nullptr) SCREE_TRY(add_member(group, member));
        }
        if (group.members.empty()) return Placed();
        if (group.members.size() == 1) return group.members.front();
        return Placed{&parts_.emplace_back(std::move(group))};
    }

    const VoxFile& file_;
    uint32_t frame_ = 0;
    std::deque<Part> parts_;                           ///< The models first, by index.
    std::map<int32_t, std::optional<Placed>> placed_;  ///< None while the node is being placed.
};

Result<> check_span(const VoxBounds& bounds) {
    const Long3 size = bounds.high - bounds.low;
    if (std::max({size.x, size.y, size.z}) <= kMaxSide) return {};
    return fail("the scene spans {} x {} x {} cells, which is too large; the limit is {} a side", size.x,
                size.y, size.z, kMaxSide);
}

/// A grid of air that the scene fits, if it is within the limits.
Result<CellGrid> make_grid(const Placed& scene) {
    const auto [low, high] = scene.bounds();
    SCREE_TRY(check_span({low, high}));
    if (std::min({low.x, low.y, low.z}) < INT32_MIN || std::max({high.x, high.y, high.z}) > INT32_MAX)
        return fail("the scene lies too far from the origin");
    const Box box{to_int3(low), to_int3(high)};
    const uint64_t bytes = std::min(scene.part->brick_count, bricks_of(box).volume()) * sizeof(Brick);
    if (bytes > kMaxVoxCellBytes) {
        return fail("the scene's cells would take about {} of memory; the limit is {}", format_bytes(bytes),
                    format_bytes(kMaxVoxCellBytes));
    }
    return CellGrid::create(box);
}

void draw(const Placed& placed, const VoxFile& file, CellGrid& cells) {
    for (const Placed& member : placed.part->members) draw(member.within(placed.transform), file, cells);
    draw_voxels(placed.part->voxels, placed.transform, file, cells);
}

Result<Model> draw_scene(const Placed& scene, const VoxFile& file) {
    Model model{.palette = shown_palette(file)};
    if (scene.part == nullptr) return model;
    SCREE_ASSIGN(model.cells, make_grid(scene));
    draw(scene, file, model.cells);
    return model;
}

Result<Model> build_model(const VoxFile& file) {
    Graph graph(file);
    SCREE_ASSIGN(const Placed scene, graph.root(0));
    if (scene.part == nullptr) return fail("the file holds no visible voxels");
    return draw_scene(scene.within({.shift = -scene.bounds().low}), file);
}

}  // namespace

Result<VoxBounds> measure_vox_frames(const VoxFile& file, uint32_t frame_count) {
    Graph graph(file);
    std::optional<VoxBounds> bounds;
    for (uint32_t frame = 0; frame < frame_count; ++frame) {
        SCREE_ASSIGN(const Placed scene, graph.root(frame));
        if (scene.part != nullptr) bounds = unite(bounds.value_or(scene.bounds()), scene.bounds());
    }
    if (!bounds) return fail("the file holds no visible voxels");
    SCREE_TRY(check_span(*bounds));
    return *bounds;
}

Result<Model> draw_vox_frame(const VoxFile& file, uint32_t frame, Long3 origin) {
    Graph graph(file);
    SCREE_ASSIGN(const Placed scene, graph.root(frame));
    return draw_scene(scene.within({.shift = -origin}), file);
}

}  // namespace io

Result<Model> read_vox(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<Model> {
        SCREE_ASSIGN(const std::string bytes, io::read_vox_bytes(path));
        SCREE_ASSIGN(const io::VoxFile file, io::parse_vox(bytes));
        return io::build_model(file);
    });
}

}  // namespace scree
