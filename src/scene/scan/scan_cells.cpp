// Samples a scan at the centers of cells.
#include <scree/limits.h>

#include "core/for_each.h"
#include "core/parallel.h"
#include "core/try.h"
#include "scan/head_up.h"
#include "scene/scan/scans.h"

namespace scree::scene {
namespace {

/// Finds the samples around a place, whatever the slices' shear and spacing.
class Locator {
public:
    explicit Locator(const Scan& scan) : dims_(scan.dims) {
        Vec3 normal = normalize(cross(scan.x_step, scan.y_step));
        if (dot(normal, scan.z_step) < 0) normal = -normal;
        const double area = dot(cross(scan.x_step, scan.y_step), normal);
        rows_ = {cross(scan.y_step, normal) * (1 / area), cross(normal, scan.x_step) * (1 / area), normal};
        const Vec3 half = flat(scan.z_step * 0.5);
        origins_.push_back(flat(scan.slice_origins.front()) - half);
        for (const Vec3 origin : scan.slice_origins) origins_.push_back(flat(origin));
        origins_.push_back(origins_.back() + half);
    }

    /// A vector as steps along x and y, and millimeters across the slices.
    [[nodiscard]] Vec3 flat(Vec3 lps) const {
        return {dot(rows_[0], lps), dot(rows_[1], lps), dot(rows_[2], lps)};
    }

    /// The indices at a flat point, or none outside the scan. `slice` carries the search from call to call.
    [[nodiscard]] std::optional<Vec3> indices(Vec3 point, size_t& slice) const {
        if (point.z < origins_.front().z || point.z >= origins_.back().z) return std::nullopt;
        while (point.z < origins_[slice].z) --slice;
        while (point.z >= origins_[slice + 1].z) ++slice;
        const Vec3 step = origins_[slice + 1] - origins_[slice];
        const double share = (point.z - origins_[slice].z) / step.z;
        Vec3 index = point - origins_[slice] - step * share;
        if (index.x < -0.5 || index.y < -0.5 || index.x > dims_.x - 0.5 || index.y > dims_.y - 0.5) {
            return std::nullopt;
        }
        index.z = static_cast<double>(slice) - 1 + share;
        return min(max(index, Vec3{}), to_vec3(dims_ - Int3{1, 1, 1}));
    }

private:
    Int3 dims_;
    std::array<Vec3, 3> rows_;
    std::vector<Vec3> origins_;  ///< Flat, with the scan's two ends before and after those of the slices.
};

/// Trilinear. A sample of almost no weight is left out, so that a cell on a sample gets exactly its value.
/// `missing` stands in for NaN, as it does in the mesher.
template <class T>
double interpolate(const T* samples, Int3 dims, Vec3 index, double missing) {
    constexpr double kNegligible = 1e-4;
    const auto along = [&](double position, size_t stride, const T* start, auto value) {
        const auto whole = static_cast<ptrdiff_t>(position + kNegligible);
        const double share = position - static_cast<double>(whole);
        const T* first = start + whole * stride;
        const double lower = value(first);
        return share < kNegligible ? lower : lower + (value(first + stride) - lower) * share;
    };
    return along(index.z, static_cast<size_t>(dims.x) * dims.y, samples, [&](const T* slice) {
        return along(index.y, dims.x, slice, [&](const T* row) {
            return along(index.x, 1, row, [&](const T* one) { return std::isnan(*one) ? missing : *one; });
        });
    });
}

/// Which cells are solid, in a slab of bricks and one cell around it.
class Slab {
public:
    Slab(Int3 size, int32_t brick_z)
        : box_{{-1, -1, brick_z * kBrickEdge - 1},
               {size.x + kBrickEdge, size.y + kBrickEdge, (brick_z + 1) * kBrickEdge + 1}},
          size_(box_.size()),
          solid_(box_.volume()) {}

    [[nodiscard]] const Box& box() const { return box_; }
    uint8_t* at(Int3 cell) {
        const Int3 from = cell - box_.min;
        return &solid_[from.x +
                       static_cast<size_t>(size_.x) * (from.y + static_cast<size_t>(size_.y) * from.z)];
    }

    Brick brick(Int3 position, bool shell) {
        const ptrdiff_t row = size_.x;
        const ptrdiff_t layer = row * size_.y;
        Brick cells;
        for (int line = 0; line < kBrickEdge * kBrickEdge; ++line) {
            const uint8_t* solid = at(position * kBrickEdge + Int3{0, line % kBrickEdge, line / kBrickEdge});
            for (int x = 0; x < kBrickEdge; ++x, ++solid) {
                const bool dropped = shell && (solid[-1] & solid[1] & solid[-row] & solid[row] &
                                               solid[-layer] & solid[layer]) != 0;
                cells[line * kBrickEdge + x] = *solid != 0 && !dropped ? Cell::of(kStone) : Cell{};
            }
        }
        return cells;
    }

private:
    Box box_;
    Int3 size_;
    std::vector<uint8_t> solid_;
};

}  // namespace

double native_cells(const Scan& scan) {
    const double finest = std::min({length(scan.x_step), length(scan.y_step), length(scan.z_step)});
    return std::max(std::round(ScanExtent(scan).longest() / finest), 1.0);
}

Result<Model> cells_of(const Scan& scan, const ScanCellsDesc& desc, const Progress& progress) {
    const ScanExtent extent(scan);
    const double edge = extent.longest() / desc.cells;
    Int3 size;
    for (int axis = 0; axis < 3; ++axis) {
        size[axis] = std::max(static_cast<int32_t>(std::lround((extent.high - extent.low)[axis] / edge)), 1);
    }
    SCREE_ASSIGN(CellGrid grid, CellGrid::create({{}, size}));
    const Locator locator(scan);
    const Vec3 first_center = (extent.low + extent.high - to_vec3(size - Int3{1, 1, 1}) * edge) * 0.5;
    const Vec3 step = locator.flat({edge, 0, 0});
    const double level = (desc.iso - scan.intercept) / scan.slope;
    const double missing = std::min(level, (scan.min - scan.intercept) / scan.slope);
    const Box bricks = bricks_of(grid.box());

    for (int32_t z = 0; z < bricks.max.z; ++z) {
        if (progress) progress("Making cells", static_cast<double>(z) / bricks.max.z);
        Slab slab(size, z);
        const Int3 unused{0, 0, desc.shell ? 0 : 1};
        const Box rows = intersect({slab.box().min + unused, slab.box().max - unused}, grid.box());
        const auto fill_rows = [&](const auto& samples, int32_t y) {
            size_t slice = 0;
            for (Int3 cell{0, y, rows.min.z}; cell.z < rows.max.z; ++cell.z) {
                const Vec3 start = locator.flat(to_lps(first_center + to_vec3(cell) * edge));
                uint8_t* solid = slab.at(cell);
                for (int32_t x = 0; x < size.x; ++x) {
                    const std::optional<Vec3> index = locator.indices(start + step * x, slice);
                    solid[x] = index && interpolate(samples.data(), scan.dims, *index, missing) > level;
                }
            }
        };
        in_parallel(size.y, [&](size_t y) {
            std::visit([&](const auto& all) { fill_rows(all, static_cast<int32_t>(y)); }, scan.samples);
        });
        for_each_in({{0, 0, z}, {bricks.max.x, bricks.max.y, z + 1}},
                    [&](Int3 brick) { grid.set_brick(brick, slab.brick(brick, desc.shell)); });
    }
    return Model{std::move(grid)};
}

}  // namespace scree::scene
