// The steps before and after meshing a scan: ranges, closing, slices and pieces.
#include <scree/mesh_tools.h>
#include <scree/mesher.h>
#include <scree/scan_tools.h>

#include "scan/scans.h"
#include "support/support.h"

namespace scree::test {
namespace {

MeshMeasures measures_at(const Scan& scan, double level) {
    Device device = make_device();
    return must(measure_mesh(must(mesh_scan(device, scan, {.iso = level}))));
}

TEST(ScanRange, PutsBothSurfacesWhereTheValuesCrossItsEnds) {
    const Scan ramp = filled<int16_t>(upright({8, 3, 3}), [](Vec3 place) { return 100 * place.x; });
    EXPECT_NEAR(measures_at(must(select_range(ramp, 190, 470)), 190).size.x, 2.8, 1e-4);
    const Scan step = filled<int16_t>(upright({8, 3, 3}), [](Vec3 place) { return place.x < 4 ? 40 : 900; });
    EXPECT_NEAR(measures_at(must(select_range(step, 0, 470)), 0).size.x, 3.5, 0.01);
    // The low end is outside, and the high end inside, also after closing.
    const Scan selected = must(select_range(ramp, 200, 300));
    EXPECT_NEAR(measures_at(must(close_gaps(selected, 200, 1)), 200).size.x, 1, 0.02);
    EXPECT_FALSE(select_range(ramp, 300, 300));
}

TEST(CloseGaps, MatchesADilationAndAnErosionByBruteForce) {
    Scan grid = upright({11, 9, 8});
    grid.x_step = {0.5, 0, 0};
    uint32_t noise = 1;
    const Scan scan =
        filled<uint8_t>(grid, [&](Vec3) { return (noise = noise * 1664525 + 1013904223) >> 28 < 2; });
    const auto index = [&](Int3 at) { return at.x + 11 * (at.y + 9 * at.z); };
    const auto solid = [&](Int3 at) {
        return Box{{}, scan.dims}.contains(at) &&
               std::get<std::vector<uint8_t>>(scan.samples)[index(at)] != 0;
    };
    constexpr double kWidth = 2.6;
    std::vector<Int3> ball;
    for_each_in({{-4, -4, -4}, {5, 5, 5}}, [&](Int3 by) {
        if (length(Vec3{by.x / (kWidth + 0.5), 2 * by.y / (kWidth + 1), 2 * by.z / (kWidth + 1)}) <= 1)
            ball.push_back(by);
    });
    const auto dilated = [&](Int3 at) {
        return std::ranges::any_of(ball, [&](Int3 by) { return solid(at + by); });
    };

    const auto closed = std::get<std::vector<float>>(must(close_gaps(scan, 0.5, kWidth)).samples);
    int added = 0;
    for_each_in({{}, scan.dims}, [&](Int3 at) {
        const bool expected = std::ranges::all_of(ball, [&](Int3 by) { return dilated(at + by); });
        EXPECT_EQ(closed[index(at)], expected ? 0.5F : -0.5F);
        added += expected && !solid(at) ? 1 : 0;
    });
    EXPECT_GT(added, 50);
    EXPECT_FALSE(close_gaps(scan, 0.5, 1000));
}

TEST(SliceScan, ReadsALinearFieldExactlyInACrookedScan) {
    const Scan grid = crooked({20, 20, 12});
    const Vec3 center = place_of(grid, {10, 10, 6});
    const auto field = [&](Vec3 place) { return dot(place - center, {1, 2, -3}); };
    const SliceDesc desc{center - Vec3{1, 0, 1}, {0.4, 0, 0}, {0, 0, 0.7}, 60, 4};
    const Image<double> slice = slice_scan(filled<float>(grid, field), desc);
    for_each_in({{}, {5, 4, 1}}, [&](Int3 at) {
        EXPECT_NEAR(slice.values[at.x + 60 * at.y], field(desc.first + desc.right * at.x + desc.down * at.y),
                    1e-3);
    });
    EXPECT_TRUE(std::isnan(slice.values[59]));
}

TEST(Pieces, ACavityGoesWithThePieceAroundIt) {
    // A large block with two cavities in a row, of which one holds an island; and a small hollow block.
    const auto solid = [](Vec3 place) {
        const auto within = [&](Vec3 center, double reach) {
            const Vec3 apart = max(place - center, center - place);
            return std::max({apart.x, apart.y, apart.z}) <= reach;
        };
        if (within({7, 8, 8}, 0)) return true;
        return (within({9, 8, 8}, 7) && !within({7, 8, 8}, 2) && !within({13, 8, 8}, 1)) ||
               (within({22, 8, 8}, 3) && !within({22, 8, 8}, 1));
    };
    Device device = make_device();
    const Mesh mesh = must(mesh_scan(device, filled<uint8_t>(upright({28, 17, 17}), solid), {.iso = 0.5}));
    const auto after = [&](const RefineDesc& desc) {
        return must(measure_mesh(must(refine_mesh(mesh, desc))));
    };
    EXPECT_EQ(after({}).shells, 6U);
    EXPECT_EQ(std::ranges::max(must(number_pieces(mesh))), 3U);
    EXPECT_EQ(after({.dropped_pieces = {1}}).shells, 3U);
    EXPECT_EQ(after({.dropped_pieces = {2, 3}}).shells, 3U);
    EXPECT_EQ(after({.pieces = {2}}).shells, 1U);
    EXPECT_EQ(after({.pieces = {2}}).size, (Vec3{7, 7, 7}));
    EXPECT_FALSE(refine_mesh(mesh, {.pieces = {4}}));
}

}  // namespace
}  // namespace scree::test
