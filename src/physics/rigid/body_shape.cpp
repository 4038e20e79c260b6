#include "physics/rigid/body_shape.h"

#include "core/for_each.h"
#include "core/try.h"

namespace scree::physics {
namespace {

/// A model that needs more is matched in blocks of 2, 4 or more cells.
constexpr size_t kMaxBoxes = 256;

/// Blocks of `edge` cells that hold any, merged greedily.
std::vector<Box> boxes_of(const CellGrid& cells, const Box& tight, int edge) {
    const Int3 size = tight.size() + Int3{edge - 1, edge - 1, edge - 1};
    const Box blocks{{}, {size.x / edge, size.y / edge, size.z / edge}};
    std::vector<bool> left(blocks.volume());
    const auto index_of = [&](Int3 at) { return at.x + blocks.max.x * (at.y + blocks.max.y * at.z); };
    for_each_in(tight, [&](Int3 cell) {
        const Int3 at = cell - tight.min;
        if (cells.at(cell) != Cell{}) left[index_of({at.x / edge, at.y / edge, at.z / edge})] = true;
    });
    const auto can_grow = [&](Box box, int axis) {
        box.min[axis] = box.max[axis]++;
        bool full = blocks.contains(box.min);
        for_each_in(box, [&](Int3 at) { full = full && left[index_of(at)]; });
        return full;
    };
    std::vector<Box> boxes;
    for_each_in(blocks, [&](Int3 first) {
        if (boxes.size() > kMaxBoxes || !left[index_of(first)]) return;
        Box box{first, first + Int3{1, 1, 1}};
        for (int axis = 0; axis < 3; ++axis) {
            while (can_grow(box, axis)) ++box.max[axis];
        }
        for_each_in(box, [&](Int3 at) { left[index_of(at)] = false; });
        boxes.push_back(intersect(tight, {tight.min + box.min * edge, tight.min + box.max * edge}));
    });
    return boxes;
}

/// In kg/m³. Solids need no density of their own, so most get that of a light stone.
double density_of(const Material* material) {
    if (material != nullptr && material->density > 0) return material->density;
    const MaterialId id = material != nullptr ? material->id : kStone;
    if (id == kWood || id == kLeaves) return 550;
    if (id == kIce) return 917;
    return id == kMetal ? 7800 : 2000;
}

}  // namespace

Result<BodyShape> BodyShape::of(const Model& model, const MaterialTable& materials) {
    const Box tight = model.cells.tight_box();
    const Int3 size = tight.size();
    if (tight.empty()) return fail("a body's model has no cells");
    if (std::max({size.x, size.y, size.z}) > kMaxPosedSide) {
        return fail("a body of {} x {} x {} cells is too large; the limit is {} on a side", size.x, size.y,
                    size.z, kMaxPosedSide);
    }
    BodyShape shape{.center = tight.center()};
    std::array<double, kMaterialIdCount> counts{};
    for_each_in(tight, [&](Int3 cell) { ++counts[model.cells.at(cell).material()]; });
    const double filled = static_cast<double>(tight.volume()) - counts[kAir];
    for (int id = 1; id < kMaterialIdCount; ++id) {
        shape.density += density_of(materials.find(static_cast<MaterialId>(id))) * counts[id] / filled;
    }

    std::vector<Box> boxes;
    for (int edge = 1; boxes.empty() || boxes.size() > kMaxBoxes; edge *= 2) {
        boxes = boxes_of(model.cells, tight, edge);
    }
    for (const Box& box : boxes) shape.volume += static_cast<double>(box.volume());
    const auto share_of = [&](const Box& box) { return static_cast<double>(box.volume()) / shape.volume; };
    for (const Box& box : boxes)
        shape.to_mass = shape.to_mass + (box.center() - shape.center) * share_of(box);
    const Vec3 mass = shape.center + shape.to_mass;
    for (const Box& box : boxes) {
        const Aabb& extent = shape.boxes.emplace_back(Aabb{to_vec3(box.min) - mass, to_vec3(box.max) - mass});
        shape.radius = std::max(shape.radius, length(max(-extent.low, extent.high)));
        for (int axis = 0; axis < 3; ++axis) {
            const double spread =
                std::pow(box.center()[axis] - mass[axis], 2) + std::pow(box.size()[axis], 2) / 12;
            shape.inertia[(axis + 1) % 3] += spread * share_of(box);
            shape.inertia[(axis + 2) % 3] += spread * share_of(box);
        }
    }
    return shape;
}

Vec3 size_of(const Body& body) {
    const Vec3 own = to_vec3(body.model->cells.tight_box().size());
    Vec3 size;
    for (const Vec3 side : {Vec3{own.x, 0, 0}, Vec3{0, own.y, 0}, Vec3{0, 0, own.z}})
        size = size + max(body.rotation * side, body.rotation * -side);
    return size;
}

Box cells_around(const Body& body) {
    // A body at rest sinks into its neighbors by less than this.
    constexpr Vec3 kSlack{0.25, 0.25, 0.25};
    const Vec3 reach = size_of(body) * 0.5 - kSlack;
    return {cell_of(body.position - reach), cell_of(body.position + reach) + Int3{1, 1, 1}};
}

}  // namespace scree::physics
