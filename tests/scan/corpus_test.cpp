#include <scree/mesher.h>
#include <scree/scan_files.h>

#include <nlohmann/json.hpp>

#include "scan/surface.h"
#include "support/heavy_formats.h"
#include "support/support.h"

namespace scree::test {
namespace {

TEST(ScanMesh, CorpusHasAVertexOnEachCrossingEdgeAndTheKnownArea) {
    SCREE_NEED_HEAVY_FORMATS();
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const nlohmann::json scans = nlohmann::json::parse(read_text(corpus_path() / "truth.json")).at("volumes");
    ASSERT_FALSE(scans.empty());
    Device device = make_device();
    for (const auto& [name, truth] : scans.items()) {
        const Scan scan = must(read_scan(corpus_path() / "volumes" / name)).scan;
        const Mesh mesh = must(mesh_scan(device, scan, {.iso = truth.at("iso"), .open = true}));
        EXPECT_EQ(mesh.positions.size(), truth.at("crossing_edges")) << name;
        const double area = truth.value("mc_area_world", truth.at("mc_area").get<double>());
        EXPECT_NEAR(area_of(mesh) / area, 1, 0.03) << name;
    }
}

}  // namespace
}  // namespace scree::test
