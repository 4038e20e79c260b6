#include <gmock/gmock.h>
#include <scree/cell.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

class MeshCommand : public Program {
protected:
    /// What another program prints, in the same folder.
    std::string report_of(const std::string& command) {
        const std::string line = "cd '" + folder_.path().string() + "' && " + command + " > report";
        EXPECT_EQ(std::system(line.c_str()), 0) << command;
        return read_text(folder_ / "report");
    }

    void expect_no_repairs(const std::string& name) {
        const std::string report = report_of("admesh " + name);
        for (const std::string row : {"Degenerate facets", "Edges fixed", "Facets removed", "Facets added",
                                      "Facets reversed", "Backwards edges", "Normals fixed"}) {
            EXPECT_THAT(report, ContainsRegex(row + " *: *0\n"));
        }
    }
};

constexpr std::string_view kPool =
    "size = [8, 8, 8]\n[[add]]\nbox = { min = [0, 0, 0], max = [4, 1, 2] }\n"
    "[[add]]\nbox = { min = [0, 1, 0], max = [4, 2, 2] }\nmaterial = 'glass'\n";

TEST_F(MeshCommand, KeepsFacesBehindGlassOnlyWhereTheyShow) {
    folder_.write("a.toml", kPool);
    const json stl = json::parse(output_of({"mesh", "a.toml", "-o", "a.stl", "--scale", "2", "--json"}));
    EXPECT_EQ(stl, json::parse(R"({"vertices": 8, "triangles": 12, "area": 160, "volume": 128,
                                   "size": [8, 4, 4], "offset": [0, 0, 0], "shells": 1, "closed": true, "iso": null})"));
    EXPECT_EQ(json::parse(output_of({"mesh", "a.toml", "-o", "a.glb", "--json"}))["area"], 48);
    EXPECT_THAT(output_of({"mesh", "a.toml", "-o", "a.ply", "--method", "cubes"}), HasSubstr("80 triangles"));
}

TEST_F(MeshCommand, AScansStlNeedsNoRepair) {
    // Few distinct values, so that many samples equal the level.
    std::string samples;
    for (uint32_t i = 0; i < 16 * 16 * 16; ++i) samples += static_cast<char>((i * i * 2654435761U >> 20) % 4);
    folder_.write("a.raw", samples);
    for (const Words& more : {Words{}, Words{"--largest", "--relax", "3", "--simplify", "0.3"}}) {
        Words words{"mesh", "a.raw", "--set", "dims=[16,16,16]", "--iso", "1", "-o", "a.stl", "--json"};
        words.insert(words.end(), more.begin(), more.end());
        EXPECT_EQ(json::parse(output_of(words))["closed"], true);
        expect_no_repairs("a.stl");
    }
}

TEST_F(MeshCommand, CubesThatTouchAlongAnEdgeNeedNoRepair) {
    folder_.write("a.toml", std::string(kPool) +
                                "[[add]]\nbox = { min = [1, 2, 2], max = [3, 3, 5] }\n"
                                "[[add]]\nbox = { min = [4, 0, 0], max = [6, 1, 1] }\n");
    output_of({"mesh", "a.toml", "-o", "a.stl"});
    expect_no_repairs("a.stl");
}

TEST_F(MeshCommand, AssimpOpensEachFormat) {
    folder_.write("a.toml", kPool);
    for (const std::string name : {"a.glb", "a.obj", "a.ply", "a.stl"}) {
        const json mesh =
            json::parse(output_of({"mesh", "a.toml", "-o", name, "--json", "--method", "smooth"}));
        EXPECT_THAT(report_of("assimp info " + name + " --raw"),
                    ContainsRegex("Faces: *" + mesh["triangles"].dump() + "\n"));
    }
}

TEST_F(MeshCommand, AMeshInASceneHoldsWater) {
    if (SCREE_READS_MESHES == 0) GTEST_SKIP() << "this build reads no meshes";
    folder_.write("cup.toml",
                  "size = [4, 3, 4]\n[[add]]\nbox = { min = [0, 0, 0], max = [4, 3, 4] }\n"
                  "[[add]]\nbox = { min = [1, 1, 1], max = [3, 3, 3] }\nmaterial = 'air'\n");
    output_of({"mesh", "cup.toml", "-o", "cup.stl"});
    folder_.write("a.toml",
                  "size = [16, 16, 16]\n[[add]]\nfile = 'cup.stl'\ncells = 8\nat = [4, 0, 4]\n"
                  "[[add]]\nbox = { min = [6, 5, 6], max = [10, 6, 10] }\nmaterial = 'water'\n");
    output_of({"simulate", "a.toml", "--ticks", "20", "-o", "a.npy"});
    const Ids ids = read_ids("a.npy");
    for (int cell = 0; cell < 16; ++cell) EXPECT_EQ(ids.at({6 + cell % 4, 2, 6 + cell / 4}), kWater);
    EXPECT_EQ(json::parse(output_of({"info", "cup.stl", "--cells", "8", "--set", "up=y", "--json"}))["size"],
              json({8, 8, 6}));
}

TEST_F(MeshCommand, RefusesWithoutAFile) {
    folder_.write("air.toml", "size = [8, 8, 8]");
    expect_refusal(run({"mesh", "air.toml", "-o", "a.stl"}), 1, {"air.toml", "no cells"});
    expect_refusal(run({"mesh", "air.toml", "-o", "a.fbx"}), 1, {"a.fbx", ".glb"});
    expect_refusal(run({"mesh", "air.toml", "-o", "a.stl", "--simplify", "2"}), 2, {"--simplify"});
    expect_refusal(run({"mesh", "phantom", "-o", "a.stl", "--iso", "99999"}), 1, {"phantom", "99999"});
    EXPECT_FALSE(exists(folder_ / "a.stl"));
}

TEST_F(MeshCommand, ConvertWritesVox) {
    folder_.write("a.toml", kPool);
    output_of({"convert", "a.toml", "a.vox"});
    EXPECT_EQ(json::parse(output_of({"info", "a.vox", "--json"}))["size"], json({4, 2, 2}));
}

}  // namespace
}  // namespace scree::test
