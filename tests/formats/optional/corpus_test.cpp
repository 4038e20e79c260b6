#include <scree/picture_files.h>

#include <nlohmann/json.hpp>

#include "formats/image/raster.h"
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

nlohmann::json corpus_truth(const char* kind) {
    return nlohmann::json::parse(read_text(corpus_path() / "truth.json")).at(kind);
}

Vec3 vector_in(const nlohmann::json& list) { return {list.at(0), list.at(1), list.at(2)}; }

void expect_known_values(const Scan& scan, const nlohmann::json& truth) {
    const double level = (truth.at("iso").get<double>() - scan.intercept) / scan.slope;
    double sum = 0;
    int64_t above = 0;
    Vector3<int64_t> indices;
    const auto add_all = [&](const auto& samples) {
        const auto* sample = samples.data();
        for (int64_t k = 0; k < scan.dims.z; ++k) {
            for (int64_t j = 0; j < scan.dims.y; ++j) {
                for (int64_t i = 0; i < scan.dims.x; ++i, ++sample) {
                    sum += *sample;
                    if (*sample <= level) continue;
                    ++above;
                    indices = {indices.x + i, indices.y + j, indices.z + k};
                }
            }
        }
    };
    std::visit(add_all, scan.samples);
    const auto count = static_cast<double>(Box{{}, scan.dims}.volume());
    EXPECT_NEAR(scan.min, truth.at("min"), 1e-6);
    EXPECT_NEAR(scan.max, truth.at("max"), 1e-6);
    EXPECT_NEAR(scan.slope * sum / count + scan.intercept, truth.at("mean"), 1e-5);
    EXPECT_EQ(above, truth.at("samples_above_iso"));
    EXPECT_EQ(nlohmann::json({indices.x, indices.y, indices.z}), truth.at("index_sum_above_iso"));
}

TEST(ScanCorpus, EveryScanHasItsKnownValuesAndPlace) {
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const nlohmann::json scans = corpus_truth("volumes");
    ASSERT_FALSE(scans.empty());
    for (const auto& [name, truth] : scans.items()) {
        SCOPED_TRACE(name);
        const ScanFile file = must(read_scan(corpus_path() / "volumes" / name));
        EXPECT_TRUE(file.warnings.empty());
        ASSERT_EQ(to_vec3(file.scan.dims), vector_in(truth.at("dims")));
        expect_known_values(file.scan, truth);
        if (!truth.contains("world")) {
            expect_spaced(file.scan, vector_in(truth.at("spacing")));
            continue;
        }
        const auto lps = [ras = truth.at("world") == "RAS"](const nlohmann::json& list) {
            const Vec3 v = vector_in(list);
            return ras ? Vec3{-v.x, -v.y, v.z} : v;
        };
        const nlohmann::json& columns = truth.at("index_to_world_columns");
        expect_placed(file.scan, lps(truth.at("origin")), lps(columns[0]), lps(columns[1]), lps(columns[2]));
    }
}

void expect_known_heights(const std::filesystem::path& path, const nlohmann::json& truth) {
    const io::Raster picture = must(io::Raster::read({path}));
    std::vector<uint32_t> grays(picture.pixel_count());
    std::vector<bool> seen(picture.white() + 1);
    uint64_t sum = 0;
    for (size_t i = 0; i < grays.size(); ++i) {
        grays[i] = picture.gray(i);
        seen[grays[i]] = true;
        sum += grays[i];
    }
    EXPECT_EQ(sum, truth.at("sum"));
    EXPECT_EQ(std::count(seen.begin(), seen.end(), true), truth.at("distinct_values"));

    constexpr int32_t kHeight = 60;
    const CellGrid cells = must(read_picture(path, {.height = kHeight})).model.cells;
    const auto height_of = [&](double gray) {
        return static_cast<int32_t>(std::lround(gray * kHeight / picture.white()));
    };
    const Int3 size = cells.box().size();
    ASSERT_EQ(size, (Int3{truth.at("width"), height_of(truth.at("max")), truth.at("height")}));
    const auto expect_top = [&](int32_t x, int32_t z, double gray) {
        EXPECT_EQ(cells.at({x, height_of(gray) - 1, z}).material(), kStone);
        EXPECT_EQ(cells.at({x, height_of(gray), z}).material(), kAir);
    };
    expect_top(truth.at("first_max_at_xy")[0], truth.at("first_max_at_xy")[1], truth.at("max"));
    for (int corner = 0; corner < 4; ++corner) {
        expect_top(corner % 2 * (size.x - 1), corner / 2 * (size.z - 1),
                   truth.at("corners_tl_tr_bl_br")[corner]);
    }
}

TEST(ScanCorpus, EveryHeightmapHasItsKnownHeights) {
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const nlohmann::json maps = corpus_truth("heightmaps");
    ASSERT_FALSE(maps.empty());
    for (const auto& [name, truth] : maps.items()) {
        SCOPED_TRACE(name);
        expect_known_heights(corpus_path() / "heightmaps" / name, truth);
    }
}

}  // namespace
}  // namespace scree::test
