// Scans and heightmaps as other programs write them.
#include "cli/inputs.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class RealScans : public Inputs {
protected:
    RealScans() : Inputs("scans") {}

    json mesh(const std::string& scan, const Words& options = {}) {
        Words words{"mesh", scan, "-o", "a.stl"};
        words.insert(words.end(), options.begin(), options.end());
        return report(words);
    }
};

TEST_F(RealScans, PaddingIsEmpty) {
    SCREE_NEED_HEAVY_FORMATS();
    const json ball = mesh("padded-ct");
    EXPECT_EQ(ball["shells"], 1);
    EXPECT_NEAR(ball["volume"], 2130, 10);
}

TEST_F(RealScans, ALabelMapKeepsEveryPartOrTheChosenOne) {
    EXPECT_THAT(remarks({"mesh", "labels.nii.gz", "-o", "a.stl"}), HasSubstr("label"));
    const json all = mesh("labels.nii.gz");
    EXPECT_EQ(all["shells"], 3);
    EXPECT_NEAR(all["volume"], 1502, 5);
    const json one = mesh("labels.nii.gz", {"--label", "2"});
    EXPECT_EQ(one["shells"], 1);
    EXPECT_EQ(one["size"], json({8, 8, 8}));
    EXPECT_EQ(report({"info", "labels.nii.gz"})["labels"].size(), 3);
    expect_refusal(run({"mesh", "labels.nii.gz", "-o", "b.stl", "--label", "3"}), 1,
                   {"no label 3", "1, 2, 5"});
}

TEST_F(RealScans, AModalityLookupTableGivesTheValues) {
    SCREE_NEED_HEAVY_FORMATS();
    const json scan = report({"info", "modality-lut"});
    EXPECT_EQ(scan["min"], 95);
    EXPECT_EQ(scan["max"], 3095);
}

TEST_F(RealScans, WhatAViewerShowsBrightIsSolid) {
    SCREE_NEED_HEAVY_FORMATS();
    const json ball = mesh("monochrome1");
    EXPECT_EQ(ball["shells"], 1);
    EXPECT_NEAR(ball["volume"], 2130, 21);
    EXPECT_EQ(mesh("monochrome1", {"--set", "invert=false"})["shells"], 2);
}

TEST_F(RealScans, AngstromsBecomeMillimeters) {
    SCREE_NEED_HEAVY_FORMATS();
    EXPECT_NEAR(report({"info", "angstrom.nrrd"})["spacing"][0], 5e-7, 1e-12);
}

TEST_F(RealScans, ReadsAMetaImage) {
    const json scan = report({"info", "ball.mha"});
    EXPECT_EQ(scan["dims"], json({32, 32, 24}));
    EXPECT_EQ(scan["spacing"], json({0.5, 0.5, 2}));
    EXPECT_EQ(scan["min"], -1000);
    EXPECT_EQ(scan["max"], 1600);
}

TEST_F(RealScans, ReadsAZipAndBmpSlices) {
    SCREE_NEED_HEAVY_FORMATS();
    for (const char* name : {"scan.zip", "bmp-slices"})
        EXPECT_EQ(report({"info", name})["dims"], json({32, 32, 24})) << name;
}

TEST_F(RealScans, CellsOfAScanAreMeshedInMillimeters) {
    output_of({"convert", "ball.mha", "ball.scree"});
    for (const json& ball : {mesh("ball.mha", {"--method", "greedy"}), mesh("ball.mha", {"--ticks", "1"}),
                             mesh("ball.mha", {"--cells", "48"}), mesh("ball.scree")}) {
        EXPECT_EQ(ball["size"], json({8, 32, 8}));
        EXPECT_NEAR(ball["volume"], 1072, 80);
    }
    EXPECT_EQ(mesh("ball.scree", {"--set", "cell_mm=1"})["size"], json({16, 64, 16}));
}

TEST_F(RealScans, CutsAddUpAndAreCapped) {
    const double whole = mesh("ball.mha")["volume"];
    const json half = mesh("ball.mha", {"--cut", "top"});
    const json quarter = mesh("ball.mha", {"--cut", "top", "--cut", "left"});
    EXPECT_EQ(half["closed"], true);
    EXPECT_EQ(quarter["closed"], true);
    EXPECT_NEAR(half["volume"], whole / 2, whole / 20);
    EXPECT_NEAR(quarter["volume"], whole / 4, whole / 20);
    EXPECT_LT(half["size"][2], 18);

    const json relaxed = mesh("ball.mha", {"--cut", "top", "--cut", "bottom=0.3", "--relax", "10"});
    EXPECT_NEAR(relaxed["size"][2], mesh("ball.mha", {"--cut", "top", "--cut", "bottom=0.3"})["size"][2],
                1e-4);
}

TEST_F(RealScans, RelaxingKeepsTheFacesAtAScansBorderFlat) {
    SCREE_NEED_HEAVY_FORMATS();
    const std::filesystem::path phantom = corpus_path() / "volumes/dicom-phantom";
    if (!exists(phantom)) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    EXPECT_NEAR(mesh(phantom, {"--largest", "--relax", "10"})["size"][2], 45.0, 0.05);
}

class RealHeightmaps : public Inputs {
protected:
    RealHeightmaps() : Inputs("heightmaps") {}
};

TEST_F(RealHeightmaps, AGeoTiffIsTrueToScaleAndItsVoidsAreEmpty) {
    SCREE_NEED_HEAVY_FORMATS();
    output_of({"convert", "dem.tif", "a.npy"});
    const Ids ids = read_ids("a.npy");
    EXPECT_NEAR(ids.size.y, 30, 1);
    int voids = 0;
    for (Int3 at; at.z < ids.size.z; ++at.z) {
        for (at.x = 0; at.x < ids.size.x; ++at.x) voids += ids.at(at) == 0 ? 1 : 0;
    }
    EXPECT_EQ(voids, 16);
}

TEST_F(RealHeightmaps, MetersInSixteenBitsAreAHill) {
    EXPECT_EQ(report({"info", "meters.png"})["size"], json({64, 32, 64}));
    EXPECT_THAT(remarks({"info", "meters.png"}), HasSubstr("--set range="));
    EXPECT_EQ(report({"info", "meters.png", "--set", "range=[0,65535]"})["size"][1], 1);
}

TEST_F(RealHeightmaps, ReadsRawAndJpeg) {
    SCREE_NEED_HEAVY_FORMATS();
    for (const char* name : {"hill.r16", "hill.jpg"}) {
        const json hill = report({"info", name});
        EXPECT_EQ(hill["size"], json({64, 32, 64})) << name;
        EXPECT_NEAR(hill["cells"], 29'900, 150) << name;
    }
}

}  // namespace
}  // namespace scree::test
