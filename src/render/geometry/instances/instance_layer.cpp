// Bodies, figures and animals.
#include <map>

#include <cmath>
#include "core/access.h"
#include "core/for_each.h"
#include "core/try.h"
#include "render/geometry/instances/bvh.h"
#include "render/geometry/layer.h"
#include "render/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

constexpr const char* kInstancePurpose = "posed models";

/// Packs the model's tight bounding box in the layout of BvhNode::cells, with the world's colors.
std::vector<uint32_t> instance_words(WorldStore& store, const Model& model, const Box& box) {
    std::vector<uint16_t> colors(model.palette.size() + 1);
    const Box bricks = bricks_of({{}, box.size()});
    std::vector<uint32_t> words(bricks.volume());
    const auto value_at = [&](Int3 at) {
        const Cell cell = model.cells.at(box.min + at);
        uint16_t color = cell.color();
        if (color == 0 || color >= kDirectColor) return Cell::of(cell.material(), color).bits;
        color = color < colors.size() ? color : 0;
        if (color != 0 && colors[color] == 0)
            colors[color] = store.palette().drawn_color_for(model.palette[color - 1]);
        return Cell::of(cell.material(), colors[color]).bits;
    };
    size_t index = 0;
    for_each_in(bricks, [&](Int3 brick) {
        const size_t first = words.size();
        for_each_in({{}, {kBrickEdge, kBrickEdge, kBrickEdge}},
                    [&](Int3 at) { words.push_back(value_at(brick * kBrickEdge + at)); });
        const bool even = std::ranges::count(std::span(words).subspan(first), words.back()) == kBrickCells;
        words[index++] = even ? words.back() : stored_entry(static_cast<uint32_t>(first));
        if (even) words.resize(first);
    });
    return words;
}

/// Builds the BVH by splitting at the middle of the longest side. `ranges` is the work list that replaces
/// recursion.
std::vector<BvhNode> tree_of(std::vector<BvhNode> leaves) {
    std::vector<BvhNode> nodes;
    for (std::vector<std::span<BvhNode>> ranges{leaves}; !ranges.empty();) {
        const std::span<BvhNode> range = ranges.back();
        ranges.pop_back();
        BvhNode& node = nodes.emplace_back(range.front());
        node.next = static_cast<uint32_t>(nodes.size() + 2 * range.size() - 2);
        if (range.size() == 1) continue;
        node.cells = 0;
        for (const BvhNode& leaf : range) {
            node.low = min(node.low, leaf.low);
            node.high = max(node.high, leaf.high);
        }
        const vec3 size = node.high - node.low;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        std::ranges::stable_sort(range, {},
                                 [&](const BvhNode& leaf) { return leaf.low[axis] + leaf.high[axis]; });
        ranges.push_back(range.subspan(range.size() / 2));
        ranges.push_back(range.first(range.size() / 2));
    }
    return nodes;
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
        if (std::exchange(world_, store_of(world)).lock() != store_of(world)) copies_.clear();
        std::erase_if(copies_, [](const auto& copy) { return copy.first.expired(); });
        outlines_ = false;
        const Poses past = std::exchange(poses_, {});
        std::vector<BvhNode> leaves;
        motions_.clear();
        moved_ = false;
        for (const PosedModel& posed : shot.models) {
            if (!posed.model || std::isnan(posed.scale) || posed.scale <= 0 || posed.scale > 1e4)
                return fail("a posed model needs a model, and a scale above 0");
            SCREE_ASSIGN(const Copy* copy, copy_of(*store_of(world), posed.model));
            const Vec3 origin = posed.position - to_vec3(frame.eye_cell) +
                                posed.rotation * (to_vec3(copy->box.min) - posed.pivot) * posed.scale;
            const Motion motion = follow(posed, past, to_vec3(frame.eye_cell));
            // Beyond the range of rays.
            if (length(origin) >= 5e5 || copy->box.empty()) continue;
            leaves.push_back(leaf_of(posed, *copy, origin));
            leaves.back().motion = static_cast<uint32_t>(motions_.size());
            motions_.push_back(motion);
            outlines_ = outlines_ || (posed.outlined && may_be_seen(leaves.back(), frame));
        }
        if (leaves.empty()) return false;
        nodes_ = tree_of(std::move(leaves));
        if (const uint64_t bytes = motions_offset() + motions_.size() * sizeof(Motion);
            tree_.bytes() < bytes) {
            SCREE_ASSIGN(tree_, store_of(world)->context().allocate(2 * bytes, gpu::Memory::kDevice,
                                                                    kInstancePurpose));
        }
        return true;
    }

    void begin(gpu::Commands& commands, const LayerArgs& /*args*/) override {
        commands.write(tree_, 0, std::as_bytes(std::span(nodes_)));
        if (moved_) commands.write(tree_, motions_offset(), std::as_bytes(std::span(motions_)));
        set_data(tree_.address());
    }

    [[nodiscard]] Kernels kernels() const override {
        return {"models", render_shaders::kInstanceView, render_shaders::kInstanceRays};
    }
    [[nodiscard]] bool outlines() const override { return outlines_; }
    [[nodiscard]] Address motions() const override { return moved_ ? tree_.address() + motions_offset() : 0; }

private:
    struct Pose {
        Vec3 origin;  ///< The model's local origin, in world space.
        Rotation rotation;
        double scale;
    };
    /// The poses of one frame. Posed models have no ids, so one is identified by its Model and by its index
    /// among the instances of that Model.
    using Poses = std::map<const Model*, std::vector<Pose>>;

    [[nodiscard]] uint64_t motions_offset() const { return nodes_.size() * sizeof(BvhNode); }

    /// Records the pose for the next frame, and returns the transform back to the previous frame's pose, in
    /// positions relative to `eye`.
    Motion follow(const PosedModel& posed, const Poses& past, Vec3 eye) {
        const Pose now{posed.position - posed.rotation * posed.pivot * posed.scale, posed.rotation,
                       posed.scale};
        std::vector<Pose>& alike = poses_[posed.model.get()];
        const auto found = past.find(posed.model.get());
        const Pose then =
            found != past.end() && alike.size() < found->second.size() ? found->second[alike.size()] : now;
        alike.push_back(now);
        moved_ =
            moved_ || then.origin != now.origin || then.rotation != now.rotation || then.scale != now.scale;
        const auto back = [&](Vec3 offset) {
            return then.rotation * (now.rotation.inverse() * offset) * (then.scale / now.scale);
        };
        return {to_floats(back({1, 0, 0})), to_floats(back({0, 1, 0})), to_floats(back({0, 0, 1})),
                to_floats(then.origin - eye - back(now.origin - eye))};
    }

    struct Copy {
        Box box;
        gpu::Buffer cells;
    };

    Result<const Copy*> copy_of(WorldStore& store, const std::shared_ptr<const Model>& model) {
        if (const auto found = copies_.find(model); found != copies_.end()) return &found->second;
        Copy copy{model->cells.tight_box()};
        const Int3 size = copy.box.size();
        if (std::max({size.x, size.y, size.z}) > kMaxPosedSide)
            return fail("a posed model has at most {} cells on a side", kMaxPosedSide);
        const std::vector<uint32_t> words = instance_words(store, *model, copy.box);
        SCREE_ASSIGN(copy.cells, store.context().allocate(words.size() * sizeof(uint32_t),
                                                          gpu::Memory::kDevice, kInstancePurpose));
        SCREE_ASSIGN(gpu::Commands* const commands, store.context().begin());
        commands->write(copy.cells, 0, std::as_bytes(std::span(words)));
        store.upload_palette(*commands);
        SCREE_TRY(store.context().submit(*commands));
        return &(copies_[model] = std::move(copy));
    }

    static BvhNode leaf_of(const PosedModel& posed, const Copy& copy, Vec3 origin) {
        const auto edge = [&](Vec3 axis) { return to_floats(posed.rotation * axis * posed.scale); };
        BvhNode leaf{.low = to_floats(origin),
                     .high = to_floats(origin),
                     .marks = kMoving | (posed.outlined ? kOutlined : 0),
                     .cells = copy.cells.address(),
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
    std::map<std::weak_ptr<const Model>, Copy, std::owner_less<>> copies_;
    std::vector<BvhNode> nodes_;
    std::vector<Motion> motions_;
    gpu::Buffer tree_;  ///< The nodes, and then the motions.
    Poses poses_;
    bool moved_ = false;
    bool outlines_ = false;
};

}  // namespace

std::unique_ptr<Layer> make_instance_layer() { return std::make_unique<InstanceLayer>(); }

}  // namespace scree
