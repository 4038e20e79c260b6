// Bodies, figures and animals.
#include <cmath>

#include "core/access.h"
#include "core/try.h"
#include "render/geometry/instances/bvh.h"
#include "render/geometry/instances/model_cache.h"
#include "render/geometry/instances/pose_history.h"
#include "render/geometry/layer.h"
#include "render/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

constexpr const char* kInstancePurpose = "posed models";

/// Builds the BVH by splitting at the median along the longest side. `ranges` is the work list that replaces
/// recursion. `node_of_leaf` receives the index of each leaf's node.
std::vector<BvhNode> tree_of(std::vector<BvhNode> leaves, std::vector<uint32_t>& node_of_leaf) {
    std::vector<BvhNode> nodes;
    nodes.reserve(2 * leaves.size());
    node_of_leaf.resize(leaves.size());
    // Until a leaf is placed, `next` holds its index.
    for (uint32_t index = 0; index < leaves.size(); ++index) leaves[index].next = index;
    for (std::vector<std::span<BvhNode>> ranges{leaves}; !ranges.empty();) {
        const std::span<BvhNode> range = ranges.back();
        ranges.pop_back();
        BvhNode& node = nodes.emplace_back(range.front());
        node.next = static_cast<uint32_t>(nodes.size() + 2 * range.size() - 2);
        if (range.size() == 1) {
            node_of_leaf[range.front().next] = node.next - 1;
            continue;
        }
        node.cells = 0;
        for (const BvhNode& leaf : range) {
            node.low = min(node.low, leaf.low);
            node.high = max(node.high, leaf.high);
        }
        const vec3 size = node.high - node.low;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                                 [&](const BvhNode& leaf) { return leaf.low[axis] + leaf.high[axis]; });
        ranges.push_back(range.subspan(range.size() / 2));
        ranges.push_back(range.first(range.size() / 2));
    }
    return nodes;
}

/// For FrameSetup::emitters. Empty if none is listed.
std::vector<EmissiveLeaf> emissive_leaves(std::span<const ModelCache::Copy> copies,
                                          std::span<const uint32_t> nodes) {
    std::vector<EmissiveLeaf> leaves(1);
    uint32_t total = 0;
    for (size_t i = 0; i < copies.size() && total <= kMaxEmissiveModelCells; ++i) {
        total += copies[i].emissive_cells;
        if (copies[i].emissive_cells > 0) leaves.push_back({nodes[i], total, copies[i].words});
    }
    if (total == 0 || total > kMaxEmissiveModelCells) return {};
    leaves.front() = {static_cast<uint32_t>(leaves.size() - 1), total};
    return leaves;
}

/// Conservative view culling: false only if the node's bounding sphere is outside the cone (or, if
/// orthographic, the cylinder) that encloses the view.
bool may_be_seen(const BvhNode& node, const FrameSetup& frame) {
    const auto wide = [](vec3 floats) { return Vec3{floats.x, floats.y, floats.z}; };
    const Vec3 center = (wide(node.low) + wide(node.high)) * 0.5 - wide(frame.eye_offset);
    const double radius = length(wide(node.high) - wide(node.low)) / 2;
    const double depth = dot(center, wide(frame.forward));
    const double aside = length(center - wide(frame.forward) * depth);
    const double corner = length(wide(frame.right)) * std::hypot(frame.whole_width, frame.whole_height) / 2;
    if (frame.orthographic != 0) return aside - radius <= corner;
    return (aside - corner * depth) / std::hypot(1, corner) <= radius;
}

class InstanceLayer final : public Layer {
public:
    Result<bool> prepare(World& world, const Shot& shot, const FrameSetup& frame, bool /*waits*/) override {
        const std::shared_ptr<WorldStore>& store = store_of(world);
        if (std::exchange(world_, store).lock() != store) {
            cache_ = {};
            history_ = {};
        }
        cache_.drop_expired();
        outlines_ = false;
        const Vec3 eye = to_vec3(frame.eye_cell);
        std::vector<BvhNode> leaves;
        std::vector<PoseHistory::Pose> poses;
        std::vector<ModelCache::Copy> copies;
        for (const PosedModel& posed : shot.models) {
            if (!posed.model || std::isnan(posed.scale) || posed.scale <= 0 || posed.scale > 1e4)
                return fail("a posed model needs a model, and a scale above 0");
            SCREE_ASSIGN(const ModelCache::Copy copy, cache_.copy_of(*store, posed.model));
            const auto in_world = [&](Vec3 point) {
                return posed.position + posed.rotation * (point - posed.pivot) * posed.scale;
            };
            const Vec3 origin = in_world(to_vec3(copy.box.min)) - eye;
            // Rays do not reach farther.
            if (const bool in_range = length(origin) < 5e5; !in_range || copy.box.empty()) continue;
            leaves.push_back(leaf_of(posed, copy, origin));
            copies.push_back(copy);
            poses.push_back({copy.id, in_world({}), posed.rotation, posed.scale, in_world(copy.box.center()),
                             length(to_vec3(copy.box.size())) * posed.scale / 2});
            outlines_ = outlines_ || (posed.outlined && may_be_seen(leaves.back(), frame));
        }
        cache_.shrink();
        const std::vector<Motion> motions = history_.advance(std::move(poses), eye);
        if (leaves.empty()) return false;

        std::vector<uint32_t> node_of_leaf;
        nodes_ = tree_of(std::move(leaves), node_of_leaf);
        motions_.assign(motions.empty() ? 0 : nodes_.size(), {});
        for (size_t leaf = 0; leaf < motions.size(); ++leaf) motions_[node_of_leaf[leaf]] = motions[leaf];
        emitters_ = emissive_leaves(copies, node_of_leaf);
        const uint64_t bytes = emitters_offset() + emitters_.size() * sizeof(EmissiveLeaf);
        SCREE_TRY(store->context().grow(tree_, bytes, kInstancePurpose, bytes));
        set_data(tree_.address());
        return true;
    }

    void begin(gpu::Commands& commands, const LayerArgs& /*args*/) override {
        commands.pass(kernels().pass);
        cache_.upload(commands);
        world_.lock()->upload_palette(commands);
        if (!emitters_.empty()) commands.write(tree_, emitters_offset(), std::as_bytes(std::span(emitters_)));
        commands.write(tree_, 0, std::as_bytes(std::span(nodes_)));
        if (!motions_.empty()) commands.write(tree_, motions_offset(), std::as_bytes(std::span(motions_)));
    }

    [[nodiscard]] Kernels kernels() const override {
        return {"models", render_shaders::kInstanceView, render_shaders::kInstanceRays};
    }
    [[nodiscard]] bool outlines() const override { return outlines_; }
    void describe(FrameSetup& frame) const override {
        frame.instances = tree_.address();
        frame.emitters = emitters_.empty() ? 0 : tree_.address() + emitters_offset();
        frame.motions = motions_.empty() ? 0 : tree_.address() + motions_offset();
    }

private:
    [[nodiscard]] uint64_t motions_offset() const { return nodes_.size() * sizeof(BvhNode); }
    [[nodiscard]] uint64_t emitters_offset() const {
        return motions_offset() + nodes_.size() * sizeof(Motion);
    }

    static BvhNode leaf_of(const PosedModel& posed, const ModelCache::Copy& copy, Vec3 origin) {
        const auto edge = [&](Vec3 axis) { return to_floats(posed.rotation * axis * posed.scale); };
        BvhNode leaf{.low = to_floats(origin),
                     .high = to_floats(origin),
                     .marks = kMoving | (posed.outlined ? kOutlined : 0),
                     .cells = copy.cells,
                     .first = copy.box.min,
                     .size = copy.box.size(),
                     .origin = to_floats(origin),
                     .axes = {edge({1, 0, 0}), edge({0, 1, 0}), edge({0, 0, 1})}};
        const Vec3 size = to_vec3(leaf.size);
        for (const vec3 side : {edge({size.x, 0, 0}), edge({0, size.y, 0}), edge({0, 0, size.z})}) {
            leaf.low = leaf.low + min(side, vec3{});
            leaf.high = leaf.high + max(side, vec3{});
        }
        return leaf;
    }

    std::weak_ptr<WorldStore> world_;
    ModelCache cache_;
    PoseHistory history_;
    std::vector<BvhNode> nodes_;
    std::vector<Motion> motions_;  ///< One for each node, or none.
    std::vector<EmissiveLeaf> emitters_;
    gpu::Buffer tree_;  ///< The nodes, the motions and the emitters.
    bool outlines_ = false;
};

}  // namespace

std::unique_ptr<Layer> make_instance_layer() { return std::make_unique<InstanceLayer>(); }

}  // namespace scree
