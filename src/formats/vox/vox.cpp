// Turns a MagicaVoxel scene graph into cells. The graph is measured first, each node once, so that a small
// file that describes an enormous scene is refused before any cell is made.
#include <scree/files.h>
#include <scree/limits.h>

#include <bitset>
#include <deque>

#include "core/text.h"
#include "formats/vox/vox_file.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree {
namespace io {
namespace {

constexpr VoxTransform kYUpFromZUp{.source = {0, 2, 1}, .sign = {1, 1, -1}};

struct Bounds {
    Long3 low;
    Long3 high;
};

Bounds unite(const Bounds& a, const Bounds& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

struct Part;

/// A part in its place. Without a part, nothing is visible.
struct Placed {
    const Part* part = nullptr;
    VoxTransform transform;

    [[nodiscard]] Placed within(const VoxTransform& outer) const { return {part, outer.after(transform)}; }
    [[nodiscard]] Bounds bounds() const;
};

/// A model with voxels, or a group of two or more visible things.
struct Part {
    std::string_view voxels;
    std::vector<Placed> members;
    Bounds bounds;
    uint64_t depth = 0;
    uint64_t instance_count = 0;
    uint64_t voxel_count = 0;
    uint64_t brick_count = 0;  ///< An estimate: each instance is taken to have bricks of its own.
};

Bounds Placed::bounds() const {
    const Long3 a = transform.point(part->bounds.low);
    const Long3 b = transform.point(part->bounds.high);
    return {min(a, b), max(a, b)};
}

/// Calls `visit(Long3 position, uint8_t color_index)` for each voxel that is not empty.
template <class Visit>
void for_each_voxel(std::string_view voxels, Visit visit) {
    for (size_t start = 0; start < voxels.size(); start += 4) {
        const auto byte = [&](size_t offset) { return static_cast<uint8_t>(voxels[start + offset]); };
        if (byte(3) != 0) visit(Long3{byte(0), byte(1), byte(2)}, byte(3));
    }
}

Part measure(const VoxModel& model) {
    Part part{.voxels = model.voxels, .instance_count = 1, .voxel_count = model.voxels.size() / 4};
    std::optional<Bounds> bounds;
    std::bitset<size_t{32} * 32 * 32> bricks;
    for_each_voxel(model.voxels, [&](Long3 at, uint8_t) {
        const Bounds one{at, at + Long3{1, 1, 1}};
        bounds = unite(bounds.value_or(one), one);
        bricks[at.x >> 3 | (at.y >> 3) << 5 | (at.z >> 3) << 10] = true;
    });
    part.bounds = bounds.value_or(Bounds());
    part.brick_count = bricks.count();
    return part;
}

Error too_deep() {
    return fail("the scene graph is nested too deeply; the limit is {} levels", kMaxVoxDepth);
}

Result<> add_member(Part& group, const Placed& member) {
    group.bounds = group.members.empty() ? member.bounds() : unite(group.bounds, member.bounds());
    group.members.push_back(member);
    group.instance_count += member.part->instance_count;
    group.voxel_count += member.part->voxel_count;
    group.brick_count += member.part->brick_count;
    group.depth = std::max(group.depth, member.part->depth + 1);
    if (group.depth > kMaxVoxDepth) return too_deep();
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

    Result<Placed> root() {
        if (file_.models.empty()) return fail("the file holds no model");
        // Without a scene graph, further models are the frames of an animation.
        if (file_.nodes.empty()) return place_model(0);
        return place_node(file_.nodes.contains(0) ? 0 : file_.nodes.begin()->first, 1);
    }

private:
    Result<Placed> place_model(int32_t index) const {
        if (index < 0 || static_cast<size_t>(index) >= file_.models.size()) {
            return fail("the scene graph uses model {}, which is not in the file", index);
        }
        if (parts_[index].brick_count == 0) return Placed();
        const Int3 size = file_.models[index].size;
        return Placed{&parts_[index], {.shift = -Long3{size.x / 2, size.y / 2, size.z / 2}}};
    }

    Result<Placed> place_node(int32_t id, uint64_t depth) {
        const auto found = file_.nodes.find(id);
        if (found == file_.nodes.end()) {
            return fail("the scene graph uses node {}, which is not in the file", id);
        }
        const VoxNode& node = found->second;
        if (node.hidden || file_.hidden_layers.contains(node.layer)) return Placed();
        if (node.model) return place_model(*node.model);

        const auto [entry, is_new] = placed_.try_emplace(id);
        std::optional<Placed>& placed = entry->second;
        if (placed) return *placed;
        if (!is_new) return fail("the scene graph has a cycle: node {} contains itself", id);
        if (depth > kMaxVoxDepth) return too_deep();
        SCREE_ASSIGN(const Placed content, place_children(node, depth));
        placed = content.within(node.transform);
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
    std::deque<Part> parts_;                           ///< The models first, by index.
    std::map<int32_t, std::optional<Placed>> placed_;  ///< None while the node is being placed.
};

/// A grid of air that the scene fits, if it is within the limits.
Result<CellGrid> make_grid(const Placed& scene) {
    const Long3 size = scene.bounds().high - scene.bounds().low;
    if (std::max({size.x, size.y, size.z}) > kMaxSide) {
        return fail("the scene spans {} x {} x {} cells, which is too large; the limit is {} a side", size.x,
                    size.y, size.z, kMaxSide);
    }
    const Box box{{},
                  {static_cast<int32_t>(size.x), static_cast<int32_t>(size.y), static_cast<int32_t>(size.z)}};
    const uint64_t bytes = std::min(scene.part->brick_count, bricks_of(box).volume()) * sizeof(Brick);
    if (bytes > kMaxVoxCellBytes) {
        return fail("the scene's cells would take about {} of memory; the limit is {}", format_bytes(bytes),
                    format_bytes(kMaxVoxCellBytes));
    }
    return CellGrid::create(box);
}

void draw(const Placed& placed, const VoxFile& file, CellGrid& cells) {
    for (const Placed& member : placed.part->members) draw(member.within(placed.transform), file, cells);
    for_each_voxel(placed.part->voxels, [&](Long3 voxel, uint8_t index) {
        const Long3 at = placed.transform.cell(voxel);
        cells.set({static_cast<int32_t>(at.x), static_cast<int32_t>(at.y), static_cast<int32_t>(at.z)},
                  Cell::of(kStone, file.shown_index[index]));
    });
}

Result<Model> build_model(const VoxFile& file) {
    Graph graph(file);
    SCREE_ASSIGN(Placed scene, graph.root());
    if (scene.part == nullptr) return fail("the file holds no visible voxels");
    scene = scene.within(kYUpFromZUp);
    scene = scene.within({.shift = -scene.bounds().low});

    Model model{.palette = std::vector<Look>(kVoxColors)};
    SCREE_ASSIGN(model.cells, make_grid(scene));
    draw(scene, file, model.cells);
    for (int index = 1; index < kVoxColors; ++index) {
        const uint16_t shown = file.shown_index[index];
        model.palette[shown - 1] = file.looks[index];
        model.palette[shown - 1].vox_index = static_cast<uint8_t>(index);
        model.palette[shown - 1].vox_place = static_cast<uint8_t>(shown - 1);
    }
    return model;
}

}  // namespace
}  // namespace io

Result<Model> read_vox(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<Model> {
        SCREE_ASSIGN(const uint64_t size, io::input_size(path));
        SCREE_ASSIGN(const std::string magic, io::read_start(path, io::kVoxMagic.size()));
        if (!io::kVoxMagic.starts_with(magic)) {
            return fail("not a MagicaVoxel file: it does not start with \"{}\"", io::kVoxMagic);
        }
        if (size > kMaxVoxBytes) {
            return fail("the file has {}; the limit is {}", format_bytes(size), format_bytes(kMaxVoxBytes));
        }
        SCREE_ASSIGN(const std::string bytes, io::read_start(path, size));
        SCREE_ASSIGN(const io::VoxFile file, io::parse_vox(bytes));
        return io::build_model(file);
    });
}

}  // namespace scree
