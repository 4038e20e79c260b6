// From a heightmap's values to columns of cells.
#include "formats/image/heightmap.h"

#include <scree/limits.h>

#include "core/try.h"
#include "formats/image/paint_brick.h"

namespace scree::io {
namespace {

/// Ground that rises by fewer cells than this looks flat.
constexpr double kFlatCells = 4;

/// Surveys mark a void with one of these, and do not always say so.
bool is_void(float value) {
    return !std::isfinite(value) || std::abs(value) > 1e30F || value == -9999 || value == -99999 ||
           value == -32767 || value == -32768;
}

/// A value `v` stands for `(v - zero) * cells_per_unit` cells.
struct HeightScale {
    double zero = 0;
    double cells_per_unit = 0;
};

HeightScale choose_scale(const Heightmap& map, double low, double high, const PictureDesc& desc,
                         std::vector<std::string>& warnings) {
    const double height = desc.height.value_or(std::clamp(std::max(map.width, map.depth) / 4, 32, 255));
    if (desc.range) return {(*desc.range)[0], height / ((*desc.range)[1] - (*desc.range)[0])};
    const double relief = high - low;
    const HeightScale stretched{low, relief > 0 ? height / relief : 0};
    if (map.pixel_size && !desc.height) {
        const double cells = relief / *map.pixel_size;
        if (relief == 0 || (cells >= kFlatCells && cells <= kMaxSide)) return {low, 1 / *map.pixel_size};
        warnings.push_back(fmt::format(
            "true to scale it would be {:.3g} cells high, so it is made {} high; --set height=N sets another",
            cells, height));
        return stretched;
    }
    if (!map.white || map.pixel_size) return stretched;
    // Heights in meters use little of a 16-bit picture's range. A height that the user gave stands unless it
    // leaves the ground flat.
    const double share = relief / *map.white;
    const bool flat = share < 0.25 && (!desc.height || (share * height < kFlatCells && height < *map.white));
    if (relief == 0 || !flat) return {0, height / *map.white};
    warnings.push_back(fmt::format(
        "its values run only from {0:g} to {1:g} of {2:g}, so those are stretched over {3} cells; --set "
        "range=[0,{2:g}] scales from black to white",
        low, high, *map.white, height));
    return stretched;
}

/// The bilinear mean of the pixels around a point, whose centers are at whole numbers. A void stays as wide
/// as it is, and lends its neighbors nothing.
float height_between(const Heightmap& map, double x, double z) {
    const auto at = [&](double column, double row) {
        return map.values[static_cast<size_t>(std::clamp<double>(row, 0, map.depth - 1)) * map.width +
                          static_cast<size_t>(std::clamp<double>(column, 0, map.width - 1))];
    };
    if (is_void(at(std::round(x), std::round(z)))) return NAN;
    double sum = 0;
    double weights = 0;
    for (const double row : {std::floor(z), std::floor(z) + 1}) {
        for (const double column : {std::floor(x), std::floor(x) + 1}) {
            if (is_void(at(column, row))) continue;
            const double weight = (1 - std::abs(column - x)) * (1 - std::abs(row - z));
            sum += weight * at(column, row);
            weights += weight;
        }
    }
    return static_cast<float>(sum / weights);
}

Result<Model> columns_model(const Heightmap& map, const std::vector<uint16_t>& columns) {
    const int32_t top = std::ranges::max(columns);
    SCREE_ASSIGN(CellGrid grid, CellGrid::create({{}, {map.width, top, map.depth}}));
    const auto column = [&](Int3 cell) -> int32_t {
        return columns[static_cast<size_t>(cell.z) * map.width + cell.x];
    };
    const Int3 bricks = bricks_of(grid.box()).max;
    for_each_in({{}, {bricks.x, 1, bricks.z}}, [&](Int3 brick) {
        int32_t low = top;
        int32_t high = 0;
        const Int3 corner = brick * kBrickEdge;
        for_each_in(intersect({corner, corner + Int3{kBrickEdge, 1, kBrickEdge}}, grid.box()),
                    [&](Int3 cell) {
                        low = std::min(low, column(cell));
                        high = std::max(high, column(cell));
                    });
        for (; brick.y < low / kBrickEdge; ++brick.y) grid.fill_brick(brick, Cell::of(kStone));
        for (; brick.y * kBrickEdge < high; ++brick.y) {
            paint_brick(grid, brick,
                        [&](Int3 cell) { return Cell::of(cell.y < column(cell) ? kStone : kAir); });
        }
    });
    return Model{std::move(grid)};
}

}  // namespace

Result<> make_pixels_square(Heightmap& map, double pixel_width, double pixel_depth) {
    const double side = std::sqrt(pixel_width * pixel_depth);
    const auto squares = [&](int32_t pixels, double size) {
        return static_cast<int32_t>(std::clamp<double>(std::round(pixels * size / side), 1, INT32_MAX / 2));
    };
    const int32_t width = squares(map.width, pixel_width);
    const int32_t depth = squares(map.depth, pixel_depth);
    map.pixel_size = side;
    if (width == map.width && depth == map.depth) return {};
    SCREE_TRY(check_size({{}, {width, 1, depth}}));
    std::vector<float> values;
    values.reserve(static_cast<size_t>(width) * depth);
    for_each_in({{}, {width, 1, depth}}, [&](Int3 at) {
        values.push_back(height_between(map, (at.x + 0.5) * map.width / width - 0.5,
                                        (at.z + 0.5) * map.depth / depth - 0.5));
    });
    map.width = width;
    map.depth = depth;
    map.values = std::move(values);
    return {};
}

Result<Model> heightmap_model(Heightmap map, const PictureDesc& desc, std::vector<std::string>& warnings) {
    if (desc.height && (*desc.height < 1 || *desc.height > kMaxSide))
        return fail("'height' must be from 1 to {}, not {}", kMaxSide, *desc.height);
    if (desc.range && !std::isnormal((*desc.range)[1] - (*desc.range)[0]))
        return fail("'range' needs two different numbers");
    SCREE_TRY(check_size({{}, {map.width, 1, map.depth}}));
    double low = INFINITY;
    double high = -low;
    for (const float value : map.values) {
        if (is_void(value)) continue;
        low = std::min<double>(low, value);
        high = std::max<double>(high, value);
    }
    if (low > high) return fail("no pixel has data, so the heightmap has no ground");
    const HeightScale scale = choose_scale(map, low, high, desc, warnings);
    std::vector<uint16_t> columns(map.values.size());
    std::ranges::transform(map.values, columns.begin(), [&](float value) -> uint16_t {
        if (is_void(value)) return 0;
        // The lowest value is still ground, so that nothing falls through it.
        const double cells = std::round((value - scale.zero) * scale.cells_per_unit);
        return static_cast<uint16_t>(std::clamp<double>(cells, 1, kMaxSide + 1));
    });
    map.values = {};
    return columns_model(map, columns);
}

}  // namespace scree::io
