#include <fmt/ranges.h>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using NrrdScan = ScanFiles;

std::string nrrd_header(const std::string& fields, const std::string& encoding = "raw") {
    return "NRRD0004\n# A comment\ntype: short\ndimension: 3\nsizes: 4 3 5\nendian: big\nencoding: " +
           encoding + "\n" + fields + "\n";
}

std::string nrrd_samples() { return stored_as<int16_t>(ramp(kSmall, -20), true); }

TEST_F(NrrdScan, ReadsEachEncodingAttachedOrDetached) {
    write("data/a b.raw.gz", gzipped(nrrd_samples()));
    write("data/a.nhdr", nrrd_header("data file: ./a b.raw.gz\n", "gzip"));
    write("raw.nrrd", nrrd_header("maker:=someone\n") + nrrd_samples());
    write("gzip.nrrd", nrrd_header("", "gzip") + gzipped(nrrd_samples()));
    write("text.nrrd", nrrd_header("", "ascii") + fmt::format("{}\n", fmt::join(ramp(kSmall, -20), " ")));
    for (const char* name : {"data/a.nhdr", "raw.nrrd", "gzip.nrrd", "text.nrrd"}) {
        const Scan scan = read(name).scan;
        EXPECT_EQ(values_of(scan), ramp(kSmall, -20)) << name;
        expect_spaced(scan, {1, 1, 1});
    }
}

TEST_F(NrrdScan, HonorsSpacingsAloneAndTheirUnits) {
    expect_spaced(read_back("a.nrrd", nrrd_header("spacings: 0.5 2 3\n") + nrrd_samples()).scan, {0.5, 2, 3});
    const std::string microns = nrrd_header("spacings: 10 20 30\nunits: \"um\" \"microns\" \"µm\"\n");
    expect_spaced(read_back("a.nrrd", microns + nrrd_samples()).scan, {0.01, 0.02, 0.03});
    const std::string of_space =
        nrrd_header("spacings: 1 2 3\nspace dimension: 3\nspace units: \"cm\" \"cm\" \"cm\"\n");
    expect_spaced(read_back("a.nrrd", of_space + nrrd_samples()).scan, {10, 20, 30});
}

TEST_F(NrrdScan, TurnsItsSpaceIntoLpsMillimeters) {
    const std::string axes = "space directions: (0,2,0) (3,0,0) (0,1,4)\nspace origin: (10,20,30)\n";
    const auto placed = [&](const std::string& space) {
        return read_back("a.nrrd", nrrd_header("space: " + space + "\n" + axes) + nrrd_samples()).scan;
    };
    expect_placed(placed("left-posterior-superior"), {10, 20, 30}, {0, 2, 0}, {3, 0, 0}, {0, 1, 4});
    expect_placed(placed("RAS"), {-10, -20, 30}, {0, -2, 0}, {-3, 0, 0}, {0, -1, 4});
    expect_placed(placed("LAS\nspace units: \"cm\" \"cm\" \"cm\""), {100, -200, 300}, {0, -20, 0}, {30, 0, 0},
                  {0, -10, 40});
}

TEST_F(NrrdScan, TakesTheFirstLayerOfASegmentation) {
    const ScanFile file = read_back("a.seg.nrrd",
                                    "NRRD0004\ntype: uchar\ndimension: 4\nspace: LPS\nsizes: 2 4 3 5\n"
                                    "space directions: none (1,0,0) (0,2,0) (0,0,3)\nencoding: raw\n\n" +
                                        stored_as<uint8_t>(ramp({8, 3, 5})));
    EXPECT_EQ(values_of(file.scan), ramp(kSmall, 0, 2));
    expect_spaced(file.scan, {1, 2, 3});
    expect_warns(file.warnings, {"2 volumes"});
}

TEST_F(NrrdScan, RefusesMissingData) {
    write("a.nhdr", nrrd_header("data file: gone.raw\n"));
    expect_refused("a.nhdr", {"gone.raw"});
    write("a.nrrd", nrrd_header("") + nrrd_samples().substr(2));
    expect_refused("a.nrrd", {"cut off", "4 x 3 x 5"});
    for (const std::string encoding : {"raw", "gzip", "ascii"}) {
        write("a.nrrd", "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2000 2000 2000\nencoding: " + encoding +
                            "\n\n1 2");
        expect_refused("a.nrrd", {"cut off", "2000 x 2000 x 2000"});
    }
}

TEST_F(NrrdScan, WithstandsDamage) {
    write("a.nrrd", nrrd_header("spacings: 1 2 3\n") + nrrd_samples());
    expect_withstands_damage("a.nrrd", "a.nrrd");
    write("a.nrrd", nrrd_header("", "gzip") + gzipped(nrrd_samples()));
    expect_withstands_damage("a.nrrd", "a.nrrd");
}

}  // namespace
}  // namespace scree::test
