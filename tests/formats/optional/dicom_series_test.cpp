// Which slices make a scan, and where they lie.
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using DicomFolder = ScanFiles;

TEST_F(DicomFolder, OrdersByPositionWhateverTheNamesAndNumbers) {
    for (const bool one_number : {false, true}) {
        std::vector<dicom::Tags> slices = dicom::series(kSmall);
        for (int k = 0; k < kSmall.z; ++k) {
            slices[k][dicom::kInstanceNumber] = dicom::whole(one_number ? 1 : 9 - k);
            write(fmt::format("ct/IM{}", k * 3 % 5), dicom::file(slices[k]));
        }
        write("ct/DICOMDIR", dicom::file({{dicom::kClass, {"UI", "1.2.840.10008.1.3.10"}}}));
        write("ct/report.dcm", dicom::file({{dicom::kClass, {"UI", "1.2.840.10008.5.1.4.1.1.88.11"}}}));
        write("ct/.DS_Store", "Bud1");
        write("ct/._IM0.dcm", "a resource fork");
        write("ct/README.TXT", std::string(200, 'a'));
        write("ct/logo.png", png_file({1, 1}, {0}));
        for (const char* input : {"ct", "ct/", "ct/DICOMDIR"}) {
            const ScanFile file = read(input);
            EXPECT_EQ(values_of(file.scan), ramp(kSmall));
            expect_spaced(file.scan, {1, 1, 2});
            EXPECT_TRUE(file.warnings.empty());
        }
    }
}

TEST_F(DicomFolder, OrdersAlongTheNormalAndTakesTheFirstSpacingBetweenRows) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    for (int k = 0; k < kSmall.z; ++k) {
        slices[k][dicom::kOrientation] = dicom::decimals({0, 1, 0, 0, 0, -1});
        slices[k][dicom::kPosition] = dicom::decimals({-3.0 * k, 5, 7});
        slices[k][dicom::kPixelSpacing] = dicom::decimals({0.5, 0.25});
        slices[k][dicom::kThickness] = dicom::decimals({9});
    }
    write_series("sagittal", slices);
    const Scan scan = read("sagittal").scan;
    EXPECT_EQ(values_of(scan), ramp(kSmall));
    expect_placed(scan, {0, 5, 7}, {0, 0.25, 0}, {0, 0, -0.5}, {-3, 0, 0});
}

TEST_F(DicomFolder, TiltedGantryShearsTheGrid) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    for (dicom::Tags& slice : slices) slice[dicom::kOrientation] = dicom::decimals({1, 0, 0, 0, 0.96, -0.28});
    write_series("ct", slices);
    expect_placed(read("ct").scan, {}, {1, 0, 0}, {0, 0.96, -0.28}, {0, 0, 2});
}

TEST_F(DicomFolder, UnevenSlicesKeepTheirPositionsAndAGapIsNamed) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    write_series("gap", slices);
    remove(folder_ / "gap/2.dcm");
    const ScanFile gap = read("gap");
    EXPECT_EQ(gap.scan.slice_origins, (std::vector<Vec3>{{0, 0, 0}, {0, 0, 2}, {0, 0, 6}, {0, 0, 8}}));
    expect_warns(gap.warnings, {"gap of 4 mm", "1.dcm and 3.dcm"});

    slices[4][dicom::kPosition] = dicom::decimals({0, 0, 8.5});
    write_series("uneven", slices);
    const ScanFile uneven = read("uneven");
    EXPECT_EQ(uneven.scan.slice_origins[4].z, 8.5);
    expect_warns(uneven.warnings, {"unevenly"});
}

TEST_F(DicomFolder, ExportWithSeveralSeriesListsThemAndReadsTheLargest) {
    std::vector<dicom::Tags> bone = dicom::series(kSmall, 100, 3);
    for (dicom::Tags& slice : bone) {
        slice[0x00080005] = {"CS", "ISO_IR 100"};
        slice[dicom::kDescription] = {"LO",
                                      "Sch\xe4"
                                      "del"};
    }
    write_series("cd/DICOM/P1/ST1/SE3", bone);
    write_series("cd/DICOM/P1/ST1/SE7", dicom::series({4, 3, 2}, 500, 7));
    write_series("cd/DICOM/P1/ST1/scout", dicom::series({30, 30, 1}, 0, 1));
    if (!kOnWindows) create_directory_symlink(folder_ / "cd", folder_ / "cd/DICOM/again");

    const ScanFile file = read("cd");
    EXPECT_EQ(values_of(file.scan), ramp(kSmall, 100));
    EXPECT_EQ(file.series_number, 3);
    expect_warns(file.warnings, {"series 3", "--series"});
    ASSERT_EQ(file.series.size(), 3U);
    // On Windows, DCMTK is built without a converter of character sets.
    EXPECT_EQ(file.series[1].description, kOnWindows ? "Sch?del" : "Schädel");
    EXPECT_EQ(file.series[2].dims, (Int3{4, 3, 2}));

    const ScanFile picked = read("cd", {.series = 7});
    EXPECT_EQ(values_of(picked.scan), ramp({4, 3, 2}, 500));
    EXPECT_TRUE(picked.warnings.empty());
    expect_refused("cd", {"no series 2", "1, 3, 7"}, {.series = 2});
}

TEST_F(DicomFolder, ScoutInsideASeriesAndSeriesThatShareANumberAreKeptApart) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    slices.push_back(dicom::slice({9, 9, 1}, ramp({9, 9, 1}), 3));
    slices.back()[dicom::kOrientation] = dicom::decimals({1, 0, 0, 0, 0, -1});
    for (dicom::Tags& other : dicom::series({4, 3, 2}, 500)) {
        other[dicom::kSeriesId].value = "2.25.99";
        slices.push_back(other);
    }
    write_series("ct", slices);
    EXPECT_EQ(values_of(read("ct").scan), ramp(kSmall));
    EXPECT_EQ(values_of(read("ct", {.series = 2}).scan), ramp({4, 3, 2}, 500));
    EXPECT_EQ(read("ct", {.series = 3}).scan.dims, (Int3{9, 9, 1}));
}

TEST_F(DicomFolder, RepeatedPositionsGiveTheFirstPhase) {
    std::vector<dicom::Tags> late = dicom::series(kSmall, 500);
    for (dicom::Tags& slice : late) slice[dicom::kInstanceNumber] = dicom::whole(2);
    write_series("heart/a", late);
    write_series("heart/b", dicom::series(kSmall));
    const ScanFile file = read("heart");
    EXPECT_EQ(values_of(file.scan), ramp(kSmall));
    expect_says(file.warnings.back(), {"10 slices", "5 positions"});
    EXPECT_EQ(values_of(read("heart", {.series = file.series.at(1).number}).scan), ramp(kSmall, 500));
}

TEST_F(DicomFolder, SlicesThatEachGotTheirOwnSeriesIdStillMakeOneScan) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    for (int k = 0; k < kSmall.z; ++k) slices[k][dicom::kSeriesId].value = fmt::format("2.25.9{}", k);
    write_series("anonymous", slices);
    const ScanFile file = read("anonymous");
    EXPECT_EQ(values_of(file.scan), ramp(kSmall));
    expect_warns(file.warnings, {"series id"});

    for (dicom::Tags& slice : slices) slice[dicom::kPosition] = dicom::decimals({0, 0, 0});
    write_series("visits", slices);
    EXPECT_EQ(read("visits").series.size(), 5U) << "pictures of one place are not slices";
}

TEST_F(DicomFolder, SlicesWithoutPositionsGoByNumberAtAnAnnouncedSpacing) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    for (int k = 0; k < kSmall.z; ++k) {
        slices[k].erase(dicom::kPosition);
        slices[k][dicom::kInstanceNumber] = dicom::whole(k);
        slices[k][dicom::kThickness] = dicom::decimals({1.5});
    }
    std::ranges::reverse(slices);
    write_series("ct", slices);
    const ScanFile file = read("ct");
    EXPECT_EQ(values_of(file.scan), ramp(kSmall));
    expect_spaced(file.scan, {1, 1, 1.5});
    expect_warns(file.warnings, {"1.5 mm is assumed"});
    EXPECT_TRUE(read("ct", {.spacing = Vec3{1, 1, 3}}).warnings.empty());
}

TEST_F(DicomFolder, InconsistentSlicesAreRefusedByName) {
    const auto expect_odd = [&](const std::function<void(dicom::Tags&)>& change, const std::string& cause) {
        std::vector<dicom::Tags> slices = dicom::series(kSmall);
        change(slices[3]);
        write_series("ct", slices);
        expect_refused("ct", {"3.dcm", cause});
    };
    expect_odd([](dicom::Tags& tags) { tags = dicom::slice({2, 2, 1}, Values(4), 6); }, "differ in size");
    expect_odd([](dicom::Tags& tags) { tags[dicom::kPixelSpacing] = dicom::decimals({2, 2}); },
               "pixel spacing");
    expect_odd([](dicom::Tags& tags) { tags.erase(dicom::kPosition); }, "no position");
    expect_odd([](dicom::Tags& tags) { tags[dicom::kPixels].value.resize(10); }, "cut off");
}

TEST_F(DicomFolder, OneSliceSaysSoAndAFolderWithoutSlicesIsRefused) {
    write_series("ct", dicom::series(kSmall));
    expect_warns(read("ct/1.dcm").warnings, {"one slice", "folder"});
    write("notes/a.txt", "hello");
    expect_refused("notes", {"no DICOM, PNG, TIFF"});
}

}  // namespace
}  // namespace scree::test
