#include "formats/vox/vox_parts.h"

#include <scree/files.h>

#include <algorithm>

#include "core/try.h"
#include "formats/vox/vox_scene.h"

namespace scree::io {
namespace {

/// A VoxPart::shape is the index of a model, above three bits for each axis of its rotation: two for the
/// source and one for the sign.
constexpr int kRotationBits = 9;

uint64_t shape_key(int32_t model, const VoxTransform& transform) {
    uint64_t key = static_cast<uint64_t>(model) << kRotationBits;
    for (int axis = 0; axis < 3; ++axis)
        key |= static_cast<uint64_t>(transform.source[axis] | (transform.sign[axis] < 0 ? 4 : 0))
               << (3 * axis);
    return key;
}

VoxTransform rotation_of_shape(uint64_t key) {
    VoxTransform rotation;
    for (int axis = 0; axis < 3; ++axis) {
        rotation.source[axis] = static_cast<int32_t>((key >> (3 * axis) & 3) % 3);
        rotation.sign[axis] = (key >> (3 * axis) & 4) != 0 ? -1 : 1;
    }
    return rotation;
}

class PartLister {
public:
    /// What a node inherits from those above it.
    struct Scope {
        VoxTransform transform;
        std::string_view name;
        std::optional<size_t> group;
        uint64_t depth = 0;
    };

    explicit PartLister(const VoxFile& file) : file_(file) {}

    Result<> visit(int32_t id, Scope scope) {
        SCREE_ASSIGN(const VoxNode* node, find_vox_node(file_, id));
        // Nested instances of empty groups make no parts, and would still take exponential time.
        if (++visits_ > 100 * kMaxVoxParts) return too_many();
        if (!is_shown(file_, *node)) return {};
        if (const std::optional<int32_t> model = node->model) {
            instances_.push_back({id, *model, scope.transform});
            return add(scope, model);
        }
        if (++scope.depth > kMaxVoxDepth) return vox_too_deep();
        scope.transform = scope.transform.after(node->transform);
        if (!node->name.empty()) scope.name = node->name;

        const bool is_group = !node->name.empty() && !std::ranges::all_of(node->children, [&](int32_t child) {
            return file_.nodes.contains(child) && file_.nodes.at(child).model;
        });
        if (is_group) {
            SCREE_TRY(add(scope, std::nullopt));
            scope.group = parts_.size() - 1;
        }
        for (const int32_t child : node->children) SCREE_TRY(visit(child, scope));
        if (is_group && scope.group == parts_.size() - 1) parts_.pop_back();
        return {};
    }

    Result<> add(const Scope& scope, std::optional<int32_t> model) {
        if (parts_.size() == kMaxVoxParts) return too_many();
        const Long3 pivot = scope.transform.shift;
        if (std::max({std::abs(pivot.x), std::abs(pivot.y), std::abs(pivot.z)}) > INT32_MAX)
            return fail("the pivot of a part lies too far from the origin");
        parts_.push_back({std::string(scope.name), scope.group, to_int3(pivot)});
        if (model) parts_.back().shape = shape_key(*model, scope.transform);
        return {};
    }

    Result<> visit_scene(Long3 origin) {
        const Scope scene{.transform = VoxTransform{.shift = -origin}.after(kYUpFromZUp)};
        return file_.nodes.empty() ? add(scene, 0) : visit(root_vox_node(file_), scene);
    }

    std::vector<VoxPart> take_parts() { return std::move(parts_); }
    std::vector<VoxInstance> take_instances() { return std::move(instances_); }

private:
    static Error too_many() { return fail("it has too many parts; the limit is {}", kMaxVoxParts); }

    const VoxFile& file_;
    std::vector<VoxPart> parts_;
    std::vector<VoxInstance> instances_;
    size_t visits_ = 0;
};

}  // namespace

Result<std::vector<VoxPart>> list_vox_parts(const VoxFile& file, Long3 origin) {
    PartLister lister(file);
    SCREE_TRY(lister.visit_scene(origin));
    return lister.take_parts();
}

Result<std::vector<VoxInstance>> list_vox_instances(const VoxFile& file, Long3 origin) {
    PartLister lister(file);
    SCREE_TRY(lister.visit_scene(origin));
    return lister.take_instances();
}

Result<Model> draw_vox_shape(const VoxFile& file, uint64_t shape) {
    SCREE_ASSIGN(const VoxModel* source, find_vox_model(file, static_cast<int32_t>(shape >> kRotationBits)));
    const VoxTransform transform = rotation_of_shape(shape).after(pivot_from_model(*source));
    Box box;
    for_each_voxel(source->voxels, [&](Long3 voxel, uint8_t) {
        const Int3 cell = to_int3(transform.cell(voxel));
        box = scree::unite(box, Box{cell, cell + Int3{1, 1, 1}});
    });
    Model model{.palette = shown_palette(file)};
    if (box.empty()) return model;
    SCREE_ASSIGN(model.cells, CellGrid::create(box));
    draw_voxels(source->voxels, transform, file, model.cells);
    return model;
}

}  // namespace scree::io
