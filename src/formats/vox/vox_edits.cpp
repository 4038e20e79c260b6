#include "formats/vox/vox_edits.h"

#include <algorithm>
#include <bitset>
#include <deque>

#include "core/for_each.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/vox/vox_moves.h"
#include "formats/vox/vox_parts.h"
#include "formats/vox/vox_scene.h"
#include "formats/vox/vox_tiles.h"

namespace scree::io {
namespace {

/// In the order of their claims on a new cell: the part that it stands on comes first.
constexpr std::array<Int3, 6> kFaceNeighbors{
    {{0, -1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, 1, 0}}};

/// A voxel, counted from its model's pivot.
struct PivotVoxel {
    Long3 at;
    uint8_t index = 0;
};

/// The pivot is the middle of a model's box, so a box that keeps it grows on both sides.
bool is_in_reach_of_pivot(Long3 at) {
    return std::min({at.x, at.y, at.z}) >= -kVoxModelEdge / 2 &&
           std::max({at.x, at.y, at.z}) < kVoxModelEdge / 2;
}

/// Without a scene graph, a file's models are the frames of one instance.
void ensure_graph(VoxFile& file) {
    if (!file.nodes.empty()) return;
    VoxNode& shape = add_vox_instance(file, start_vox_graph(file), {.layer = 0});
    shape.model = 0;
    for (int32_t frame = 0; frame < std::ssize(file.models); ++frame) shape.model_keyframes[frame] = frame;
}

/// Gives each visible use of a node a copy of its own, so that an edit can change one use alone. The visible
/// graph must be within the limits of list_vox_instances.
void unshare_nodes(VoxFile& file) {
    std::map<int32_t, size_t> parents;
    for (const auto& [id, node] : file.nodes) {
        for (const int32_t child : node.children) ++parents[child];
    }
    for (std::vector<int32_t> waiting{root_vox_node(file)}; !waiting.empty();) {
        VoxNode& node = file.nodes.at(waiting.back());
        waiting.pop_back();
        for (int32_t& child : node.children) {
            const auto found = file.nodes.find(child);
            if (found == file.nodes.end() || !is_shown(file, found->second)) continue;
            if (parents[child] > 1) {
                --parents[child];
                child = file.nodes.rbegin()->first + 1;
                for (const int32_t next : (file.nodes[child] = found->second).children) ++parents[next];
            }
            waiting.push_back(child);
        }
    }
}

/// The looks that any model uses, hidden ones and those of later frames too.
std::vector<Look> looks_in_use(const VoxFile& file) {
    std::bitset<kVoxColors> used;
    for (const VoxModel& model : file.models)
        for_each_voxel(model.voxels, [&](Long3, uint8_t index) { used[index] = true; });
    std::vector<Look> looks = shown_palette(file);
    std::erase_if(looks, [&](const Look& look) { return !used[look.vox_index]; });
    return looks;
}

/// Works out each instance's new voxels, and changes the file only in `commit`.
class EditSorter {
public:
    EditSorter(VoxFile& file, const CellGrid& cells, const VoxPalette& palette,
               std::span<const VoxInstance> instances, CellGrid owners)
        : file_(file), cells_(cells), palette_(palette), owners_(std::move(owners)) {
        for (const VoxInstance& instance : instances) parts_.push_back({instance});
        find_owners();
        grow_parts();
        for (size_t number = 0; number < parts_.size(); ++number) keep_old_voxels(number);
    }

    /// The cells that touch no part, or lie too far from its pivot.
    [[nodiscard]] Result<CellGrid> strays() const {
        SCREE_ASSIGN(CellGrid strays, CellGrid::create(cells_.box()));
        for_each_filled(cells_, [&](Int3 at, Cell cell) {
            if (!owner_of(at)) strays.set(at, cell);
        });
        return strays;
    }

    void commit() {
        std::map<int32_t, std::set<int32_t>> users;  // The shape nodes of each model.
        for (const auto& [id, node] : file_.nodes) {
            for (const auto& [frame, model] : node.model_keyframes) users[model].insert(id);
        }
        for (const Part& part : parts_) {
            if (!part.changed) continue;
            const int32_t old = part.instance.model;
            const VoxModel edited = pack(part);
            users[old].erase(part.instance.shape_node);
            if (users[old].empty()) {
                file_.models[old] = edited;
                continue;
            }
            // The other instances of the model stay as they are.
            VoxNode& shape = file_.nodes.at(part.instance.shape_node);
            const auto copy = static_cast<int32_t>(file_.models.size());
            file_.models.push_back(edited);
            shape.model = copy;
            for (auto& [frame, model] : shape.model_keyframes) model = model == old ? copy : model;
        }
    }

private:
    struct Part {
        VoxInstance instance;
        std::vector<PivotVoxel> voxels;  ///< Its new ones, and in the end all of a part that has changed.
        bool can_grow = true;
        bool grew = false;
        bool changed = false;
    };

    /// Calls `visit(PivotVoxel, Int3 cell)` for the voxels that the file has for it.
    void for_each_old_voxel(const Part& part, const auto& visit) const {
        const VoxModel& model = file_.models[part.instance.model];
        for_each_voxel(model.voxels, [&](Long3 voxel, uint8_t index) {
            const Long3 at = pivot_from_model(model).point(voxel);
            visit(PivotVoxel{at, index}, to_int3(part.instance.cell_from_pivot.cell(at)));
        });
    }

    [[nodiscard]] std::optional<size_t> owner_of(Int3 at) const {
        const Cell owner = owners_.at(at);
        return owner == Cell{} ? std::nullopt : std::optional<size_t>(owner.color());
    }
    void set_owner(Int3 at, size_t number) {
        owners_.set(at, Cell::of(kStone, static_cast<uint16_t>(number)));
    }

    /// Where instances overlap, the last one shows.
    void find_owners() {
        for (size_t number = 0; number < parts_.size(); ++number) {
            Part& part = parts_[number];
            for_each_old_voxel(part, [&](PivotVoxel voxel, Int3 at) {
                part.can_grow = part.can_grow && is_in_reach_of_pivot(voxel.at);
                if (cells_.at(at) != Cell{}) set_owner(at, number);
            });
        }
    }

    /// A breadth-first search from the old cells, so each new one joins the nearest part.
    void grow_parts() {
        std::deque<std::pair<Int3, size_t>> claims;
        for_each_filled(cells_, [&](Int3 at, Cell) {
            if (owner_of(at)) return;
            for (const Int3 step : kFaceNeighbors) {
                if (const std::optional<size_t> owner = owner_of(at + step)) claims.emplace_back(at, *owner);
            }
        });
        for (; !claims.empty(); claims.pop_front()) {
            const auto [at, number] = claims.front();
            Part& part = parts_[number];
            const Long3 voxel = part.instance.cell_from_pivot.inverse().cell(to_long3(at));
            if (owner_of(at) || !part.can_grow || !is_in_reach_of_pivot(voxel)) continue;
            set_owner(at, number);
            part.voxels.push_back({voxel, palette_.index_of(cells_.at(at))});
            part.grew = part.changed = true;
            for (const Int3 step : kFaceNeighbors) {
                if (cells_.at(at + step) != Cell{} && !owner_of(at + step))
                    claims.emplace_back(at + step, number);
            }
        }
    }

    /// A cell that is dug leaves every instance that had it. Paint changes only the one that shows.
    void keep_old_voxels(size_t number) {
        Part& part = parts_[number];
        for_each_old_voxel(part, [&](PivotVoxel voxel, Int3 at) {
            const std::optional<size_t> owner = owner_of(at);
            const uint8_t index = owner == number ? palette_.index_of(cells_.at(at)) : voxel.index;
            part.changed = part.changed || !owner || index != voxel.index;
            if (owner) part.voxels.push_back({voxel.at, index});
        });
        if (!part.changed) part.voxels = std::vector<PivotVoxel>();
    }

    VoxModel pack(const Part& part) {
        VoxModel model{file_.models[part.instance.model].size};
        for (const PivotVoxel& voxel : part.voxels) {
            for (int axis = 0; axis < 3 && part.grew; ++axis) {
                int32_t& side = model.size[axis];
                const auto at = static_cast<int32_t>(voxel.at[axis]);
                if (side > kVoxModelEdge || at < -(side / 2) || at >= side - side / 2)
                    side = std::min(2 * std::max({-at, at + 1, side - side / 2}), kVoxModelEdge);
            }
        }
        std::string& bytes = file_.unpacked.emplace_back();
        for (const PivotVoxel& voxel : part.voxels) {
            const auto [x, y, z] = voxel.at - pivot_from_model(model).shift;
            append_bytes(bytes, std::array{static_cast<uint8_t>(x), static_cast<uint8_t>(y),
                                           static_cast<uint8_t>(z), voxel.index});
        }
        model.voxels = bytes;
        return model;
    }

    VoxFile& file_;
    const CellGrid& cells_;
    const VoxPalette& palette_;
    CellGrid owners_;  ///< For each of `cells_` that a part has, that part's number as its color.
    std::vector<Part> parts_;
};

/// The group under the scene's root, to which the editor adds new models.
Result<VoxNode*> find_top_group(VoxFile& file) {
    const VoxNode& root = file.nodes.at(root_vox_node(file));
    const auto child =
        root.kind == VoxNodeKind::kTransform ? file.nodes.find(root.children.front()) : file.nodes.end();
    const bool is_turned = root.transform != VoxTransform{.shift = root.transform.shift};
    if (child == file.nodes.end() || child->second.kind != VoxNodeKind::kGroup || is_turned)
        return fail("its scene graph has no place for the cells that touch none of its parts");
    return &child->second;
}

}  // namespace

Result<VoxReport> take_vox_edits(VoxFile& file, Long3 origin, const Model& model,
                                 const MaterialTable& materials, std::span<const VoxMove> moves) {
    ensure_graph(file);
    SCREE_ASSIGN(const VoxPalette palette, choose_vox_palette(model, materials, looks_in_use(file)));
    if (file.nodes.rbegin()->first >= INT32_MAX / 2) return fail("its scene graph has no free ids");
    SCREE_TRY(list_vox_instances(file, origin));  // Checks the limits, before unsharing multiplies the nodes.
    if (is_shown(file, file.nodes.at(root_vox_node(file)))) unshare_nodes(file);
    SCREE_TRY(move_vox_parts(file, origin, moves, model.cells, palette));
    SCREE_ASSIGN(const std::vector<VoxInstance> instances, list_vox_instances(file, origin));
    SCREE_ASSIGN(CellGrid owners, CellGrid::create(model.cells.box()));
    EditSorter sorter(file, model.cells, palette, instances, std::move(owners));
    SCREE_ASSIGN(const CellGrid strays, sorter.strays());
    const Box box = strays.tight_box();
    SCREE_ASSIGN(VoxNode* const group, box.empty() ? Result<VoxNode*>(nullptr) : find_top_group(file));

    sorter.commit();
    if (group != nullptr) {
        const VoxBounds in_scene{to_long3(box.min) + origin, to_long3(box.max) + origin};
        const bool has_names =
            std::ranges::any_of(file.nodes, [](const auto& node) { return !node.second.name.empty(); });
        VoxNode place{.name = has_names ? "added" : "", .layer = 0};
        place.transform.shift = in_scene.transformed(kYUpFromZUp.inverse()).low -
                                file.nodes.at(root_vox_node(file)).transform.shift;
        while (file.hidden_layers.contains(place.layer)) ++place.layer;
        add_vox_tiles(file, *group, place, strays, palette);
    }
    for (const auto& [key, index] : palette.indices) {
        file.looks[index] = palette.looks[index];
        file.materials[index] = Cell{key}.material();
    }
    return palette.report;
}

}  // namespace scree::io
