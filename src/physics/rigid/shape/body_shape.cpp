#include "physics/rigid/shape/body_shape.h"

#include "core/for_each.h"
#include "core/try.h"

namespace scree::physics {
namespace {

/// The sums from which a center of mass and an inertia follow.
class MassMoments {
public:
    /// Adds a row of cells along x from `first`, by the sums of their weights times 1, i and i².
    void add_row(Vec3 first, Vec3 sums) {
        const auto [weight, offsets, squares] = sums;
        const double along = first.x * weight + offsets;
        weight_ += weight;
        first_ = first_ + Vec3{along, first.y * weight, first.z * weight};
        squares_ = squares_ + Vec3{first.x * (along + offsets) + squares, first.y * first.y * weight,
                                   first.z * first.z * weight};
        products_ = products_ + Vec3{first.y * first.z * weight, first.z * along, first.y * along};
    }

    [[nodiscard]] double weight() const { return weight_; }
    [[nodiscard]] MassDistribution about(Vec3 origin) const {
        const Vec3 mean = first_ * (1 / weight_);
        const Vec3f own =
            to_vec3f(squares_ * (1 / weight_) - Vec3{mean.x * mean.x, mean.y * mean.y, mean.z * mean.z}) +
            splat(1.0F / 12);
        const Vec3f mixed =
            to_vec3f(products_ * (1 / weight_) - Vec3{mean.y * mean.z, mean.z * mean.x, mean.x * mean.y});
        const Mat3 inertia{{own.y + own.z, -mixed.z, -mixed.y},
                           {-mixed.z, own.x + own.z, -mixed.x},
                           {-mixed.y, -mixed.x, own.x + own.y}};
        return {to_vec3f(mean - origin),
                {{own.x, mixed.z, mixed.y}, {mixed.z, own.y, mixed.x}, {mixed.y, mixed.x, own.z}},
                inertia,
                inverse(inertia)};
    }

private:
    double weight_ = 0;
    Vec3 first_;
    Vec3 squares_;
    Vec3 products_;  ///< Of yz, zx and xy.
};

/// One pass over a model's bricks, which finds the cells that it fills and their mass.
class ModelScan {
public:
    ModelScan(const CellGrid& cells, const MaterialTable& materials) : origin_(cells.box().min) {
        densities_.fill(kDefaultSolidDensity);
        for (const Material& material : materials.materials) {
            if (material.density > 0) densities_[material.id] = std::min(material.density, 1e9);
        }
        Brick filled;
        for_each_in(bricks_of(cells.box()), [&](Int3 brick) {
            const Brick* stored = cells.stored_brick(brick);
            if (stored == nullptr) {
                const Cell value = cells.at(brick * kBrickEdge);
                if (value == Cell{}) return;
                filled.fill(value);
            }
            add_brick(brick * kBrickEdge, stored != nullptr ? *stored : filled);
        });
    }

    [[nodiscard]] const Box& tight() const { return tight_; }
    [[nodiscard]] BodyShape shape_without_hull() const {
        const Vec3 center = tight_.center() - to_vec3(origin_);
        return {.tight = tight_,
                .volume = uniform_.weight(),
                .density = weighted_.weight() / uniform_.weight(),
                .uniform = uniform_.about(center),
                .by_materials = weighted_.about(center)};
    }
    [[nodiscard]] BitGrid bits() const {
        BitGrid grid(tight_.size());
        for (const Row& row : rows_) {
            const Int3 at = row.first - tight_.min + Int3{BitGrid::kPad, BitGrid::kPad, BitGrid::kPad};
            const int x = std::max(at.x, 0);
            const uint64_t cells = row.cells >> (x - at.x);
            uint64_t* words = grid.row(at.y, at.z) + (x >> 6);
            words[0] |= cells << (x & 63);
            if ((x & 63) != 0) words[1] |= cells >> (64 - (x & 63));
        }
        return grid;
    }

private:
    struct Row {
        Int3 first;
        uint32_t cells = 0;
    };

    void add_brick(Int3 corner, const Brick& brick) {
        for (int row = 0; row < kBrickEdge * kBrickEdge; ++row) {
            const Cell* cells = &brick[row * kBrickEdge];
            uint32_t any = 0;
            for (int i = 0; i < kBrickEdge; ++i) any |= cells[i].bits;
            if (any != 0) add_row(corner + Int3{0, row % kBrickEdge, row / kBrickEdge}, cells);
        }
    }

    void add_row(Int3 first, const Cell* cells) {
        uint32_t filled = 0;
        Int3 counts;
        Vec3 weights;
        for (int i = 0; i < kBrickEdge; ++i) {
            if (cells[i].material() == kAir) continue;
            filled |= 1U << i;
            counts = counts + Int3{1, i, i * i};
            weights = weights + to_vec3({1, i, i * i}) * densities_[cells[i].material()];
        }
        if (filled == 0) return;
        const Vec3 center = to_vec3(first - origin_) + Vec3{0.5, 0.5, 0.5};
        uniform_.add_row(center, to_vec3(counts));
        weighted_.add_row(center, weights);
        rows_.push_back({first, filled});
        tight_ = unite(tight_, {first + Int3{std::countr_zero(filled), 0, 0},
                                first + Int3{32 - std::countl_zero(filled), 1, 1}});
    }

    Int3 origin_;
    std::array<double, kMaterialIdCount> densities_{};
    std::vector<Row> rows_;
    Box tight_;
    MassMoments uniform_;
    MassMoments weighted_;
};

}  // namespace

Result<BodyShape> BodyShape::of(const Model& model, const MaterialTable& materials,
                                const BodyShape* similar) {
    const ModelScan scan(model.cells, materials);
    const Int3 size = scan.tight().size();
    if (scan.tight().empty()) return fail("a body's model has no cells");
    if (std::max({size.x, size.y, size.z}) > kMaxPosedSide) {
        return fail("a body of {} x {} x {} cells is too large; the limit is {} on a side", size.x, size.y,
                    size.z, kMaxPosedSide);
    }
    BodyShape shape = scan.shape_without_hull();
    const BitGrid bits = scan.bits();
    const bool same = similar != nullptr && similar->tight == shape.tight && similar->hull->cells() == bits;
    shape.hull = same ? similar->hull : std::make_shared<const Hull>(bits);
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
