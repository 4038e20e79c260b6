// Samples a scan at the centers of cells.
#include <scree/limits.h>

#include "core/for_each.h"
#include "core/parallel.h"
#include "core/try.h"
#include "scan/head_up.h"
#include "scan/sampling.h"
#include "scene/scan/scans.h"

namespace scree::scene {
namespace {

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
