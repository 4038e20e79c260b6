// Scans and pictures as the INPUT of `info` and `convert`.
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "formats/scan/dicom_writer.h"

namespace scree::test {
namespace {

class ScanInput : public Program {
protected:
    void write_series(int number, Int3 dims) {
        create_directories(folder_ / "cd/DICOM");
        int k = 0;
        for (const dicom::Tags& slice : dicom::series(dims, 0, number)) {
            folder_.write(fmt::format("cd/DICOM/S{}I{}", number, k++), dicom::file(slice));
        }
    }
};

TEST_F(ScanInput, InfoListsTheSeriesAndConvertKeepsTheProportionsOfOne) {
    if (SCREE_READS_MESHES == 0) GTEST_SKIP() << "this build reads no DICOM";
    write_series(3, {6, 5, 4});
    write_series(7, {4, 3, 5});
    const Outcome listed = run({"info", "cd", "--json"});
    const auto report = nlohmann::json::parse(listed.out);
    EXPECT_EQ(report.at("kind"), "volume");
    EXPECT_EQ(report.at("dims"), nlohmann::json({6, 5, 4}));
    EXPECT_EQ(report.at("spacing"), nlohmann::json({1, 1, 2}));
    EXPECT_EQ(report.at("max"), 119);
    EXPECT_EQ(report.at("series").at(1).at("number"), 7);
    EXPECT_NE(listed.err.find("using series 3"), std::string::npos) << listed.err;

    output_of({"convert", "cd", "cells.npy", "--series", "7", "--iso", "0.5"});
    EXPECT_EQ(read_ids("cells.npy").size, (Int3{4, 10, 3}));

    const std::string whole = read_text(folder_ / "cd/DICOM/S7I2");
    folder_.write("cd/DICOM/S7I2", whole.substr(0, whole.size() - 4));
    expect_refusal(run({"convert", "cd", "cut.npy", "--series", "7"}), 1, {"S7I2", "cut off"});
    EXPECT_FALSE(exists(folder_ / "cut.npy"));
}

TEST_F(ScanInput, WorldSurvivesASliceStrip) {
    folder_.write("steps.toml", R"(
        size = [4, 3, 4]
        add = [{ box = { min = [0, 0, 0], max = [4, 1, 2] }, color = "#ff0000" },
               { box = { min = [3, 2, 1], max = [4, 3, 4] }, color = "#0080ff" }])");
    output_of({"convert", "steps.toml", "steps.png"});
    const auto hash = [&](const char* input) {
        return nlohmann::json::parse(output_of({"info", input, "--json"})).at("hash");
    };
    EXPECT_EQ(hash("steps.png"), hash("steps.toml"));
}

}  // namespace
}  // namespace scree::test
