// What the commands print and write.
#include <scree/cell.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "core/for_each.h"

namespace scree::test {
namespace {

using Json = nlohmann::json;

constexpr Int3 kUp{0, 1, 0};
constexpr std::array<Int3, 6> kFaces{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

constexpr std::string_view kSlab = R"(
    size = [12, 10, 9]
    camera = { position = [6, 30, 4.5], look_at = [6, 0, 4.5], orthographic = 18 }
    add = [{ box = { min = [0, 0, 0], max = [12, 2, 9] }, color = "#ff0000" },
           { box = { min = [3, 6, 1], max = [5, 7, 2] }, material = "sand" }])";

class Commands : public Program {
protected:
    Json report(Words arguments) {
        arguments.emplace_back("--json");
        return Json::parse(output_of(arguments));
    }

    /// Runs one of tests/cli/scenes to rest, and leaves its cells in end.npy. The hashes that the tests pin
    /// are those of an NVIDIA H100.
    Json settle(const std::string& scene, const std::string& limit, const std::string& hash) {
        Json end = report({"simulate", source_path("tests/cli/scenes") / scene, "--until-rest", "--ticks",
                           limit, "-o", "end.npy"});
        EXPECT_EQ(end.at("at_rest"), true);
        EXPECT_EQ(end.at("hash"), hash);
        return end;
    }

    std::vector<float> render_floats(const std::string& view, const std::string& shape) {
        output_of({"render", "slab.toml", "-o", "view.npy", "--resolution", "24x18", "--view", view});
        const Npy npy = read_npy("view.npy");
        EXPECT_NE(npy.header.find(shape), std::string::npos) << npy.header;
        std::vector<float> values(npy.data.size() / sizeof(float));
        std::memcpy(values.data(), npy.data.data(), npy.data.size());
        return values;
    }

    std::filesystem::path slab_ = folder_.write("slab.toml", kSlab);
};

/// The number of cells of material `a` that have `b` one `step` away.
int count_pairs(const Ids& ids, int a, Int3 step, int b) {
    int pairs = 0;
    for_each_in({{}, ids.size},
                [&](Int3 cell) { pairs += ids.at(cell) == a && ids.at(cell + step) == b ? 1 : 0; });
    return pairs;
}

int count_in(const Ids& ids, const Box& box, int material) {
    int cells = 0;
    for_each_in(box, [&](Int3 cell) { cells += ids.at(cell) == material ? 1 : 0; });
    return cells;
}

Vector3<int64_t> sum_of_cells(const Ids& ids) {
    Vector3<int64_t> sum;
    const std::string& values = ids.values;
    const size_t row = ids.size.x;
    for (size_t i = values.find_first_not_of('\0'); i < values.size();
         i = values.find_first_not_of('\0', i + 1)) {
        sum.x += static_cast<int64_t>(i % row);
        sum.y += static_cast<int64_t>(i / row % ids.size.y);
        sum.z += static_cast<int64_t>(i / row / ids.size.y);
    }
    return sum;
}

TEST_F(Commands, InfoReportsTheWorld) {
    Json info =
        report({"info", "--set", "add.1.material=lava", "slab.toml", "--memory", "1GiB", "--device", "0"});
    EXPECT_EQ(info.at("material_ids").at("sand"), 4);
    EXPECT_EQ(info.at("hash").get<std::string>().size(), 16U);
    EXPECT_GT(info.at("gpu_bytes"), 0);
    EXPECT_GT(info.at("awake_bricks"), 0);
    for (const char* key : {"material_ids", "hash", "state_hash", "gpu_bytes", "awake_bricks"})
        info.erase(key);
    EXPECT_EQ(info,
              Json::parse(
                  R"({"kind": "world", "size": [12, 10, 9], "bounds": {"min": [0, 0, 0], "size": [12, 7, 9]},
        "cells": 218, "flying_cells": 0, "body_materials": {},
        "materials": {"stone": 216, "lava": 2}, "tick": 0, "at_rest": false})"));
    EXPECT_NE(output_of({"info", "slab.toml"}).find("12 x 10 x 9"), std::string::npos);
}

TEST_F(Commands, ConvertWritesIdsOverTheRegion) {
    output_of({"convert", "--region", "-1,1,1,4,8,3", "slab.toml", "part.NPY"});
    const Ids ids = read_ids("part.NPY");
    ASSERT_EQ(ids.size, (Int3{5, 7, 2}));
    for_each_in({{}, ids.size}, [&](Int3 at) {
        EXPECT_EQ(ids.at(at), at == (Int3{4, 5, 0}) ? kSand : (at.y == 0 && at.x > 0 ? kStone : kAir));
    });
}

TEST_F(Commands, RunInTwoPartsEqualsTheWhole) {
    const std::string scene = source_path("tests/cli/scenes/quench.toml");
    const Json whole = report({"simulate", scene, "--ticks", "40"});
    const Json first = report({"simulate", scene, "--ticks", "17", "-o", "run.scree"});
    const Json second = report({"simulate", "run.scree", "--ticks", "23", "-o", "run.scree"});
    EXPECT_NE(first.at("hash"), whole.at("hash"));
    EXPECT_EQ(second.at("tick"), 40);
    EXPECT_EQ(report({"info", "run.scree"}).at("hash"), whole.at("hash"));
}

TEST_F(Commands, UntilRestStopsAtTheFirstTickOfRest) {
    const Json rested = report({"simulate", "slab.toml", "--until-rest"});
    EXPECT_EQ(rested.at("at_rest"), true);
    const int tick = rested.at("tick");
    const Json early = report({"simulate", "slab.toml", "--until-rest", "--ticks", std::to_string(tick - 1)});
    EXPECT_EQ(early.at("at_rest"), false);
    EXPECT_EQ(early.at("tick"), tick - 1);
}

TEST_F(Commands, RenderWritesEachKindOfPicture) {
    const size_t center = 9 * 24 + 12;
    const std::vector<float> depth = render_floats("depth", "(18, 24)");
    EXPECT_NEAR(depth.at(center), 28, 1e-3);
    EXPECT_EQ(depth.at(0), INFINITY);
    const std::vector<float> albedo = render_floats("albedo", "(18, 24, 3)");
    EXPECT_NEAR(albedo.at(3 * center), 1, 0.01);
    EXPECT_NEAR(albedo.at(3 * center + 1), 0, 0.01);
    // It takes one ray a pixel on any device, so nothing shrinks.
    EXPECT_EQ(run({"render", "slab.toml", "-o", "a.png", "--resolution", "4x4", "--view", "depth"}).err, "");

    EXPECT_EQ(output_of({"render", "slab.toml", "-o", "a.png", "--resolution", "33x20", "--ticks", "2"}), "");
    EXPECT_EQ(read_text(folder_ / "a.png").substr(12, 12), std::string("IHDR\0\0\0\x21\0\0\0\x14", 12));
}

TEST_F(Commands, RenderDrawsByTheMethodThatIsNamed) {
    const auto picture = [&](Words words) {
        words.insert(words.begin(),
                     {"render", "slab.toml", "-o", "a.png", "--resolution", "91x71", "--view", "albedo"});
        output_of(words);
        return read_text(folder_ / "a.png");
    };
    const std::string greedy = picture({"--method", "greedy", "--wireframe"});
    EXPECT_EQ(picture({"--wireframe"}), greedy);
    EXPECT_NE(picture({"--method", "cubes", "--wireframe"}), greedy);
    EXPECT_NE(picture({"--method", "greedy"}), greedy);
}

TEST_F(Commands, WithNoArgumentsAndNoDisplayWritesAPictureAndSaysWhere) {
    const std::string said = output_of({});
    const std::filesystem::path picture = canonical(folder_ / "scree-island.png");
    EXPECT_NE(said.find(picture.string()), std::string::npos) << said;
    EXPECT_EQ(read_text(picture).substr(1, 3), "PNG");
}

TEST_F(Commands, SandSlumpsIntoACenteredPile) {
    const Json end = settle("sand-pile.toml", "2000", "d460d23afe6655e7");
    EXPECT_EQ(end.at("materials"), (Json{{"sand", 4096}}));
    const Ids ids = read_ids("end.npy");
    EXPECT_EQ(count_pairs(ids, kSand, -kUp, kAir), 0);
    for (const Int3 side : kFaces) {
        if (side.y == 0) {
            EXPECT_EQ(count_pairs(ids, kSand, side - kUp, kAir), 0) << "a step of two cells";
        }
    }
    const Vector3<int64_t> sum = sum_of_cells(ids);
    EXPECT_NEAR(static_cast<double>(sum.x) / 4096, 31.5, 1);
    EXPECT_NEAR(static_cast<double>(sum.z) / 4096, 31.5, 1);
}

TEST_F(Commands, SandSinksThroughWater) {
    const Json end = settle("sand-in-water.toml", "3000", "0b7fdb2c99516379");
    EXPECT_EQ(end.at("materials"), (Json{{"sand", 4096}, {"water", 16384}}));
    EXPECT_EQ(end.at("bounds").at("size").at(1), 20);
    const Ids ids = read_ids("end.npy");
    EXPECT_EQ(count_pairs(ids, kSand, -kUp, kWater), 0);
    EXPECT_EQ(count_pairs(ids, kSand, -kUp, kAir), 0);
}

TEST_F(Commands, WaterQuenchesLava) {
    const Json counts = settle("quench.toml", "4000", "bddc0f4e9e616a1d").at("materials");
    EXPECT_EQ(counts.at("water"), 8192);
    EXPECT_GT(counts.at("stone"), 0);
    EXPECT_EQ(counts.value("lava", 0) + counts.value("stone", 0), 8192);
    const Ids ids = read_ids("end.npy");
    for (const Int3 face : kFaces) EXPECT_EQ(count_pairs(ids, kLava, face, kWater), 0);
}

TEST_F(Commands, BlockOfWaterFloodsItsBasin) {
    const std::string scene = source_path("tests/cli/scenes/dam-break.toml");
    const Json early = report({"simulate", scene, "--ticks", "200", "-o", "flood.scree"});
    EXPECT_EQ(early.at("bounds").at("size").at(0), 64);
    EXPECT_EQ(early.at("bounds").at("size").at(2), 64);
    const Json end = settle(folder_ / "flood.scree", "2600", "baa1738c2e45c8d1");
    EXPECT_EQ(end.at("materials"), (Json{{"water", 8448}}));
    const Ids ids = read_ids("end.npy");
    EXPECT_EQ(count_in(ids, {{}, {64, 2, 64}}, kWater), 2 * 64 * 64);
    EXPECT_EQ(count_in(ids, {{0, 2, 0}, {64, 3, 64}}, kWater), 256);
}

TEST_F(Commands, WaterClimbsAUTube) {
    EXPECT_EQ(settle("u-tube.toml", "4000", "1b7569c53f6ac42c").at("materials").at("water"), 16384);
    const Ids ids = read_ids("end.npy");
    EXPECT_NEAR(count_in(ids, {{2, 0, 0}, {18, 80, 20}}, kWater),
                count_in(ids, {{50, 0, 0}, {66, 80, 20}}, kWater), 16 * 16);
    EXPECT_EQ(count_in(ids, {{66, 0, 0}, ids.size}, kWater), 0);
}

TEST_F(Commands, StormHasTheHashThatAGpuGivesIt) {
    EXPECT_EQ(report({"simulate", "storm", "--set", "size=[128,64,128]", "--ticks", "64"}).at("hash"),
              "36d17869c4ebc878");
}

TEST_F(Commands, BenchTimesTheTicksThatSimulateRuns) {
    const Json bench = report({"bench", "storm-tick", "--set", "size=[16,8,16]"});
    EXPECT_FALSE(bench.at("device").get<std::string>().empty());
    EXPECT_TRUE(bench.at("commit").is_string());
    const Json& result = bench.at("results").at(0);
    EXPECT_EQ(result.at("name"), "storm-tick");
    EXPECT_GT(result.at("ms"), 0);
    EXPECT_GT(result.at("gpu_bytes"), 0);
    EXPECT_EQ(result.at("hash"),
              report({"simulate", "storm", "--set", "size=[16,8,16]", "--ticks", "64"}).at("hash"));
}

TEST_F(Commands, BenchScaleGivesAFloodThatManyTimesTheCells) {
    const auto flood_hash = [&](const std::string& size, const std::string& scale) {
        return report({"bench", "flood-tick", "--set", size, "--scale", scale, "--runs", "1"})
            .at("results")
            .at(0)
            .at("hash");
    };
    EXPECT_EQ(flood_hash("size=[8,4,8]", "8"), flood_hash("size=[16,8,16]", "1"));
}

TEST_F(Commands, BenchShrinksOnlyItsDefaultsOnASoftwareDeviceAndSaysSo) {
    if (output_of({"devices"}).find("llvmpipe") == std::string::npos) GTEST_SKIP() << "there is no lavapipe";
    const Outcome shrunk = run({"bench", "edit", "--device", "llvmpipe", "--json"});
    const Outcome given =
        run({"bench", "edit", "--device", "llvmpipe", "--json", "--set", "size=[64,32,64]"});
    EXPECT_NE(shrunk.err.find("64 cells wide"), std::string::npos) << shrunk.err;
    EXPECT_EQ(given.err.find("cells wide"), std::string::npos) << given.err;
    EXPECT_EQ(Json::parse(shrunk.out).at("results").at(0).at("hash"),
              Json::parse(given.out).at("results").at(0).at("hash"));
}

TEST_F(Commands, RealModelArrivesWithItsKnownCells) {
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const Json truth = Json::parse(read_text(corpus_path() / "truth.json")).at("vox").at("8ontop.vox");
    const std::string model = absolute(corpus_path() / "vox/8ontop.vox");
    const int64_t cells = truth.at("occupied_cells");
    EXPECT_EQ(report({"info", model}).at("cells"), cells);
    output_of({"convert", model, "model.npy"});
    const Ids ids = read_ids("model.npy");
    const Vector3<int64_t> sum = sum_of_cells(ids);
    EXPECT_EQ((Json{ids.size.x, ids.size.z, ids.size.y}), truth.at("bbox_size"));
    EXPECT_EQ((Json{sum.x, cells * (ids.size.z - 1) - sum.z, sum.y}), truth.at("cell_offset_sum"));
}

}  // namespace
}  // namespace scree::test
