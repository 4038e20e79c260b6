// Scans as cells, and their levels.
#include <scree/scan_input.h>

#include "core/for_each.h"
#include "formats/scan/samples.h"
#include "formats/scan/scan_files.h"
#include "scene/scan/scans.h"

namespace scree::test {
namespace {

/// A scan whose samples are `value` at their places.
Scan sampled(Int3 dims, Vec3 x_step, Vec3 y_step, const std::vector<Vec3>& origins,
             const std::function<double(Vec3)>& value) {
    Scan scan{.dims = dims, .x_step = x_step, .y_step = y_step, .slice_origins = origins};
    scan.z_step = (origins.back() - origins.front()) * (1.0 / (dims.z - 1));
    std::vector<float> samples;
    for (const Vec3 origin : origins) {
        for (int j = 0; j < dims.y; ++j) {
            for (int i = 0; i < dims.x; ++i)
                samples.push_back(static_cast<float>(value(origin + x_step * i + y_step * j)));
        }
    }
    scan.samples = std::move(samples);
    must(io::finish_scan(scan, {}));
    return scan;
}

int solid_cells(const CellGrid& cells) {
    int count = 0;
    for_each_in(cells.box(), [&](Int3 cell) { count += cells.at(cell).material() == kStone ? 1 : 0; });
    return count;
}

TEST(ScanCells, BallStaysRoundInATiltedScanWithUnevenSlices) {
    constexpr double kRadius = 10;
    std::vector<Vec3> origins;
    origins.reserve(26);
    for (int k = 0; k < 26; ++k) origins.push_back({-15, -15, -15 + 1.5 * k + (k % 2 == 0 ? 0 : 0.5)});
    const Scan scan = sampled({61, 33, 26}, {0.5, 0, 0}, {0, 0.96, -0.28}, origins,
                              [](Vec3 at) { return kRadius - length(at); });
    // The scan is 48.76 mm tall, so cells are 0.5 mm wide to within 1%.
    const CellGrid cells = must(scene::cells_of(scan, {.iso = 0, .cells = 98}, {})).cells;
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(cells.tight_box().size()[axis], 40, 1) << axis;
    EXPECT_NEAR(solid_cells(cells) / (4.18879 * 20 * 20 * 20), 1, 0.03);
}

TEST(ScanCells, StandHeadUpAndAreNotMirrored) {
    // Only the corner to the patient's left, front and top is dense, whichever way the axes run.
    const auto corner = [](Vec3 lps) { return lps.x > 2 && lps.y < 1 && lps.z > 0 ? 1 : 0; };
    for (const Scan& scan :
         {sampled({4, 3, 2}, {1, 0, 0}, {0, 1, 0}, {{0, 0, 0}, {0, 0, 1}}, corner),
          sampled({4, 3, 2}, {-1, 0, 0}, {0, 1, 0}, {{3, 0, 0}, {3, 0, 1}}, corner),
          sampled({2, 4, 3}, {0, 0, 1}, {1, 0, 0}, {{0, 2, 0}, {0, 1, 0}, {0, 0, 0}}, corner)}) {
        const CellGrid cells = must(scene::cells_of(scan, {.iso = 0.5, .cells = 4}, {})).cells;
        EXPECT_EQ(cells.box(), (Box{{}, {4, 2, 3}}));
        EXPECT_EQ(cells.tight_box(), (Box{{3, 1, 2}, {4, 2, 3}}));
    }
}

TEST(ScanCells, ShellKeepsTheCellsThatTouchAir) {
    const Scan scan =
        sampled({2, 2, 2}, {1, 0, 0}, {0, 1, 0}, {{0, 0, 0}, {0, 0, 1}}, [](Vec3) { return 1; });
    const CellGrid cells = must(scene::cells_of(scan, {.iso = 0, .cells = 20, .shell = true}, {})).cells;
    EXPECT_EQ(solid_cells(cells), 20 * 20 * 20 - 18 * 18 * 18);
}

TEST(ScanLevel, IsBoneForThePhantomAndMustLieInItsRange) {
    const Scan phantom = must(load_scan({.input = "phantom"})).scan;
    EXPECT_EQ(must(choose_level(phantom)), 300);
    EXPECT_EQ(must(choose_level(phantom, "Skin")), -300);
    expect_says(message_of(choose_level(phantom, "9000")), {"9000", "range"});
    expect_says(message_of(choose_level(phantom, "fat")), {"'fat'"});
}

TEST(ScanLevel, PartsTwoKindsOfMatter) {
    const Scan scan = sampled({20, 1, 2}, {1, 0, 0}, {0, 1, 0}, {{0, 0, 0}, {0, 0, 1}},
                              [](Vec3 at) { return at.x + (at.x < 15 ? 0 : 85); });
    EXPECT_NEAR(must(choose_level(scan)), (14 + 100) / 2.0, 1);
}

}  // namespace
}  // namespace scree::test
