#include <scree/mesher.h>
#include <scree/scan_view.h>

#include <cmath>

#include "scan/scans.h"
#include "support/rng.h"
#include "support/support.h"

namespace scree::test {
namespace {

/// The distance from the middle of a crooked scan, negated: each level is a ball.
Scan nested_balls() {
    const Scan grid = crooked({48, 30, 22});
    const Vec3 center = place_of(grid, {24, 15, 10});
    return filled<float>(grid, [&](Vec3 place) { return -length(place - center); });
}

/// Looks along -z at the middle of a view's cells, from 200 cells away.
class ScanViewing : public testing::Test {
protected:
    static constexpr int kPixels = 33;

    void look_at(ScanView& view) {
        cells_ = must(view.world().count().wait()).bounds;
        camera_ = {
            .position = cells_.center() + Vec3{0, 0, 200}, .look_at = cells_.center(), .orthographic = 160};
    }
    /// How far the surface in the middle of the picture is before the middle of the cells.
    double bulge(ScanView& view) {
        must(renderer_.draw_still(view.world(),
                                  {.camera = camera_, .view = View::kDepth, .mesh = view.mesh()}));
        return 200 - must(renderer_.read_floats()).values[kPixels * kPixels / 2];
    }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    Device device_ = make_device();
    Renderer renderer_ = must(Renderer::create(device_, {kPixels, kPixels}));
    Box cells_;
    Camera camera_;
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

TEST_F(ScanViewing, DrawsARoundBallThatFollowsTheLevelAndIsCutSolid) {
    const Scan scan = nested_balls();
    ScanView view = must(ScanView::create(device_, scan, {.iso = -4}));
    look_at(view);
    const double radius = bulge(view);
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(cells_.size()[axis], 2 * radius, 2);

    while (view.iso() != -8) must(view.follow(-8));
    EXPECT_EQ(3 * view.triangles(), must(mesh_scan(device_, scan, {.iso = -8})).indices.size());
    EXPECT_NEAR(bulge(view), 2 * radius, 1);
    EXPECT_NEAR(must(view.world().count().wait()).bounds.size().y, 4 * radius, 3);

    view.clip(cells_.center() + Vec3{0, 0, 5}, {0, 0, 2});
    EXPECT_NEAR(bulge(view), 5, 0.01);
    view.clip({}, {});
    while (view.iso() != 1) must(view.follow(1));
    EXPECT_EQ(view.triangles(), 0U);
    EXPECT_TRUE(std::isinf(bulge(view)));
}

TEST_F(ScanViewing, ShowsAHostMeshInPlaceOfTheLevelWithItsShadows) {
    const Scan scan = nested_balls();
    ScanView view = must(ScanView::create(device_, scan, {.iso = -8}));
    look_at(view);
    const double radius = bulge(view);
    const uint64_t cells = must(view.world().count().wait()).cells;

    must(view.show_mesh(must(mesh_scan(device_, scan, {.iso = -4}))));
    EXPECT_NEAR(bulge(view), radius / 2, 1);
    EXPECT_NEAR(static_cast<double>(must(view.world().count().wait()).cells) / static_cast<double>(cells),
                0.125, 0.01);
    must(view.show_mesh({}));
    EXPECT_TRUE(std::isinf(bulge(view)));
    view.show_level();
    EXPECT_EQ(bulge(view), radius);
    EXPECT_EQ(must(view.world().count().wait()).cells, cells);
}

TEST_F(ScanViewing, AThinnedScanKeepsItsSize) {
    const Scan scan = nested_balls();
    ScanView whole = must(ScanView::create(device_, scan, {.iso = -8}));
    ScanView thin = must(ScanView::create(device_, scan, {.iso = -8, .max_samples = 8000}));
    EXPECT_EQ(whole.dims(), scan.dims);
    EXPECT_EQ(thin.dims(), Int3(24, 15, 22));
    look_at(whole);
    EXPECT_NEAR(bulge(thin), bulge(whole), 0.5);
}

TEST(ScanView, IsThinnedUntilItsSurfaceFitsTheDevice) {
    constexpr uint64_t kBudget = 48 << 20;
    Rng rng(3);
    const Scan scan = filled<uint8_t>(upright({96, 96, 96}), [&](Vec3) { return rng.between(0, 2); });
    Device device = make_device(kBudget);
    const ScanView view = must(ScanView::create(device, scan, {.iso = 0.5}));
    EXPECT_LT(Box({}, view.dims()).volume(), Box({}, scan.dims).volume() / 2);
    EXPECT_GT(view.triangles(), 10'000U);
}

}  // namespace
}  // namespace scree::test
