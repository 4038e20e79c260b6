// The options of `mesh` that choose a part of a scan.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "scan/leg.h"

namespace scree::test {
namespace {

class ScanSteps : public Program {
protected:
    nlohmann::json report(Words words) {
        words.insert(words.begin(), "mesh");
        words.emplace_back("--json");
        return nlohmann::json::parse(output_of(words));
    }

    /// Three blocks along x, with the labels 1, 2 and 5. They are 4, 2 and 3 long, and 2 and 5 apart.
    void write_blocks() {
        const std::string row("\0\1\1\1\1\0\0\2\2\0\0\0\0\0\5\5\5\0", 18);
        std::string samples;
        for (int line = 0; line < 12 * 12; ++line) samples += row;
        folder_.write("blocks_18x12x12_uint8.raw", samples);
    }
};

TEST_F(ScanSteps, EachWayToDropTheTableLeavesTheBone) {
    if (SCREE_READS_MESHES == 0) GTEST_SKIP() << "this build reads no NRRD";
    folder_.write("leg.nrrd", leg_nrrd());
    for (Words words : {Words{"--piece", "2"}, Words{"--drop-piece", "1"},
                        Words{"--cut", "back=0.25", "--cut", "top=0.01"}}) {
        words.insert(words.end(), {"leg.nrrd", "-o", "a.stl"});
        const nlohmann::json bone = report(words);
        EXPECT_NEAR(bone["size"][1].get<double>(), 12.8, 0.8) << words[0];
        EXPECT_NEAR(bone["size"][2].get<double>(), 102, 2) << words[0];
        EXPECT_EQ(bone["closed"], true);
    }
    // The soft tissue alone, as a surface and as cells.
    EXPECT_NEAR(report({"leg.nrrd", "-o", "a.stl", "--iso", "-300:bone"})["size"][0].get<double>(), 28, 0.8);
    const std::string cells = output_of({"info", "leg.nrrd", "--iso", "0:50", "--cells", "16", "--json"});
    EXPECT_LT(nlohmann::json::parse(cells)["cells"],
              nlohmann::json::parse(
                  output_of({"info", "leg.nrrd", "--iso", "0", "--cells", "16", "--json"}))["cells"]);

    expect_refusal(run({"mesh", "leg.nrrd", "-o", "b.stl", "--iso", "300", "--piece", "3"}), 1,
                   {"no piece 3", "has 2"});
    expect_refusal(run({"mesh", "leg.nrrd", "-o", "b.stl", "--iso", "700:300"}), 1, {"high end"});
    expect_refusal(run({"mesh", "leg.nrrd", "-o", "b.stl", "--label", "each"}), 1, {"not a label map"});
    expect_refusal(run({"mesh", "leg.nrrd", "-o", "b.stl", "--piece", "0"}), 2, {"--piece"});
    EXPECT_FALSE(exists(folder_ / "b.stl"));
}

TEST_F(ScanSteps, CloseJoinsOnlyWhatIsThatNear) {
    write_blocks();
    const auto shells = [&](const std::string& width) {
        return report({"blocks_18x12x12_uint8.raw", "-o", "a.stl", "--close", width})["shells"];
    };
    EXPECT_EQ(shells("0.5"), 3);
    EXPECT_EQ(shells("2"), 2);
    EXPECT_EQ(shells("5"), 1);
    expect_refusal(
        run({"mesh", "blocks_18x12x12_uint8.raw", "-o", "a.stl", "--close", "2", "--method", "cubes"}), 1,
        {"--close"});
}

TEST_F(ScanSteps, LabelEachWritesAFileOrANodeForEachLabel) {
    write_blocks();
    const std::string input = "blocks_18x12x12_uint8.raw";
    const nlohmann::json labels = report({input, "-o", "a.stl", "--label", "each"})["labels"];
    ASSERT_EQ(labels.size(), 3U);
    EXPECT_EQ(labels[2]["file"], "a-5.stl");
    EXPECT_EQ(labels[2]["size"][0], 3);
    EXPECT_FALSE(exists(folder_ / "a.stl"));
    EXPECT_NEAR(labels[1]["volume"].get<double>(),
                report({input, "-o", "two.stl", "--label", "2"})["volume"].get<double>(), 1e-3);
    EXPECT_EQ(file_size(folder_ / "a-2.stl"), file_size(folder_ / "two.stl"));

    // A label that the cut takes away is named, and the others are written.
    const Outcome cut = run({"mesh", input, "-o", "a.glb", "--label", "each", "--cut", "left=0.4"});
    EXPECT_THAT(cut.err, testing::HasSubstr("label 5 is left out"));
    const std::string glb = read_text(folder_ / "a.glb");
    EXPECT_THAT(glb, testing::AllOf(testing::HasSubstr("\"label 1\""), testing::HasSubstr("\"label 2\""),
                                    testing::Not(testing::HasSubstr("\"label 5\""))));

    // No file is replaced unless all can be.
    folder_.write("b-1.stl", "old");
    create_directory(folder_ / "b-5.stl");
    expect_refusal(run({"mesh", input, "-o", "b.stl", "--label", "each:1,5"}), 1, {"b-5.stl"});
    EXPECT_EQ(read_text(folder_ / "b-1.stl"), "old");
    expect_refusal(run({"mesh", input, "-o", "c.stl", "--label", "each:1,4"}), 1, {"no label 4"});
}

}  // namespace
}  // namespace scree::test
