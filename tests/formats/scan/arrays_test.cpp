// NIfTI, NumPy arrays and bare samples.
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using Nifti = ScanFiles;
using NumpyScan = ScanFiles;
using RawScan = ScanFiles;

struct NiftiDesc {
    Values dim{3, kSmall.x, kSmall.y, kSmall.z};
    double datatype = 4;
    Values pixdim{1, 1, 1, 1};
    Values scale{0, 0};
    double units = 2;
    Values qform;
    Values sform;
    bool big_endian = false;
    bool paired = false;
};

template <class T>
void put_field(std::string& header, size_t offset, const Values& values, const NiftiDesc& desc) {
    header.replace(offset, values.size() * sizeof(T), stored_as<T>(values, desc.big_endian));
}

Values nifti_codes(const NiftiDesc& desc) {
    return {desc.qform.empty() ? 0.0 : 1.0, desc.sform.empty() ? 0.0 : 1.0};
}

std::string nifti_header(const NiftiDesc& desc) {
    std::string header(desc.paired ? 348 : 368, '\0');  // With room for an extension.
    put_field<int32_t>(header, 0, {348}, desc);
    put_field<int16_t>(header, 40, desc.dim, desc);
    put_field<int16_t>(header, 70, {desc.datatype}, desc);
    put_field<float>(header, 76, desc.pixdim, desc);
    put_field<float>(header, 108, {desc.paired ? 0.0 : 368.0}, desc);
    put_field<float>(header, 112, desc.scale, desc);
    put_field<uint8_t>(header, 123, {desc.units}, desc);
    put_field<int16_t>(header, 252, nifti_codes(desc), desc);
    put_field<float>(header, 256, desc.qform, desc);
    put_field<float>(header, 280, desc.sform, desc);
    return header.replace(344, 3, desc.paired ? "ni1" : "n+1");
}

std::string nifti_2_header(const NiftiDesc& desc) {
    std::string header(544, '\0');
    put_field<int32_t>(header, 0, {540}, desc);
    put_field<int16_t>(header, 12, {desc.datatype}, desc);
    put_field<int64_t>(header, 16, desc.dim, desc);
    put_field<double>(header, 104, desc.pixdim, desc);
    put_field<int64_t>(header, 168, {544}, desc);
    put_field<double>(header, 176, desc.scale, desc);
    put_field<int32_t>(header, 344, nifti_codes(desc), desc);
    put_field<double>(header, 400, desc.sform, desc);
    return header.replace(4, 3, "n+2");
}

std::string nifti_file(const NiftiDesc& desc = {}) {
    return nifti_header(desc) + stored_as<int16_t>(ramp(kSmall), desc.big_endian);
}

TEST_F(Nifti, ReadsEachTypeInBothByteOrders) {
    const Values up = ramp(kSmall, 100, 2);
    const Values down = ramp(kSmall, 20, -1);
    for (const bool big : {false, true}) {
        const auto expect_reads = [&](double datatype, const std::string& samples, const Values& values) {
            const Scan scan =
                read_back("a.nii", nifti_header({.datatype = datatype, .big_endian = big}) + samples).scan;
            EXPECT_EQ(scan.dims, kSmall);
            EXPECT_EQ(values_of(scan), values) << datatype;
            EXPECT_EQ(scan.min, std::ranges::min(values));
            EXPECT_EQ(scan.max, std::ranges::max(values));
        };
        expect_reads(2, stored_as<uint8_t>(up), up);
        expect_reads(256, stored_as<int8_t>(down), down);
        expect_reads(4, stored_as<int16_t>(down, big), down);
        expect_reads(512, stored_as<uint16_t>(ramp(kSmall, 0, 1000), big), ramp(kSmall, 0, 1000));
        expect_reads(8, stored_as<int32_t>(down, big), down);
        expect_reads(1280, stored_as<uint64_t>(up, big), up);
        expect_reads(16, stored_as<float>(down, big), down);
        expect_reads(64, stored_as<double>(down, big), down);
    }
}

TEST_F(Nifti, AppliesItsSlopeUnlessThatIsZeroOrNotANumber) {
    EXPECT_EQ(values_of(read_back("a.nii", nifti_file({.scale = {2.5, -1000}})).scan),
              ramp(kSmall, -1000, 2.5));
    EXPECT_EQ(values_of(read_back("a.nii", nifti_file({.scale = {-2, 7}})).scan), ramp(kSmall, 7, -2));
    EXPECT_EQ(values_of(read_back("a.nii", nifti_file({.scale = {0, 7}})).scan), ramp(kSmall));
    EXPECT_EQ(values_of(read_back("a.nii", nifti_file({.scale = {NAN, NAN}})).scan), ramp(kSmall));
}

TEST_F(Nifti, PrefersTheSformAndTurnsRasIntoLps) {
    const NiftiDesc desc{.qform = {0, 0, 0, 9, 9, 9}, .sform = {0, 2, 0, 10, 3, 0, 1, 20, 0, 0, 4, 30}};
    for (const std::string& header : {nifti_header(desc), nifti_2_header(desc)}) {
        const Scan scan = read_back("a.nii", header + stored_as<int16_t>(ramp(kSmall))).scan;
        expect_placed(scan, {-10, -20, 30}, {0, -3, 0}, {-2, 0, 0}, {0, -1, 4});
        EXPECT_EQ(values_of(scan), ramp(kSmall));
    }
}

TEST_F(Nifti, UsesAQformAloneWithItsHandedness) {
    // A quarter turn about z.
    const NiftiDesc desc{.pixdim = {-1, 2, 3, 4}, .qform = {0, 0, std::sqrt(0.5), 10, 20, 30}};
    expect_placed(read_back("a.nii", nifti_file(desc)).scan, {-10, -20, 30}, {0, -2, 0}, {3, 0, 0},
                  {0, 0, -4});
}

TEST_F(Nifti, TurnsMicronsAndMetersIntoMillimeters) {
    const NiftiDesc microns{.pixdim = {1, 20, 30, 40}, .units = 3 + 8, .qform = {0, 0, 1, 0, 0, 500}};
    expect_placed(read_back("a.nii", nifti_file(microns)).scan, {0, 0, 0.5}, {0.02, 0, 0}, {0, 0.03, 0},
                  {0, 0, 0.04});
    expect_spaced(read_back("a.nii", nifti_file({.pixdim = {1, 0.002, 0.003, 0.004}, .units = 1})).scan,
                  {2, 3, 4});
}

TEST_F(Nifti, ReadsGzipInSeveralMembersAndPairsByEitherName) {
    const std::string file = nifti_file();
    EXPECT_EQ(values_of(read_back("A.NII.GZ", gzipped(file.substr(0, 470)) + gzipped(file.substr(470))).scan),
              ramp(kSmall));
    EXPECT_EQ(values_of(read_back("unpacked.nii.gz", file).scan), ramp(kSmall));
    EXPECT_EQ(values_of(read_back("again.nii (1).gz", gzipped(file)).scan), ramp(kSmall));
    write("pair.hdr", nifti_header({.paired = true}));
    expect_refused("pair.hdr", {"pair.img"});
    write("pair.img", stored_as<int16_t>(ramp(kSmall)));
    EXPECT_EQ(values_of(read("pair.hdr").scan), ramp(kSmall));
    EXPECT_EQ(values_of(read("pair.img").scan), ramp(kSmall));
}

TEST_F(Nifti, TakesTheFirstOfSeveralVolumes) {
    const ScanFile file = read_back("a.nii", nifti_file({.dim = {4, 4, 3, 1, 5}}));
    EXPECT_EQ(values_of(file.scan), ramp({4, 3, 1}));
    expect_warns(file.warnings, {"a.nii", "5 volumes"});
}

TEST_F(Nifti, KeepsNanAndLeavesItOutOfTheRange) {
    Values values = ramp(kSmall);
    values[0] = NAN;
    values[59] = INFINITY;
    const Scan scan = read_back("a.nii", nifti_header({.datatype = 16}) + stored_as<float>(values)).scan;
    EXPECT_TRUE(std::isnan(values_of(scan)[0]));
    EXPECT_EQ(scan.min, 1);
    EXPECT_EQ(scan.max, 58);
    write("a.nii", nifti_header({.datatype = 16}) + stored_as<float>(Values(60, NAN)));
    expect_refused("a.nii", {"finite"});
}

TEST_F(Nifti, RefusesHeadersThatPromiseTooMuch) {
    write("a.nii", nifti_file({.dim = {3, 2000, 2000, 2000}}));
    expect_refused("a.nii", {"cut off", "2000 x 2000 x 2000"});
    write("a.nii.gz", gzipped(nifti_file({.dim = {3, 2000, 2000, 2000}})));
    expect_refused("a.nii.gz", {"cut off"});
    write("a.nii", nifti_file({.dim = {3, 30000, 2, 2}}));
    expect_refused("a.nii", {"too large", "16384"});
    write("a.nii", nifti_file({.dim = {3, 4, -3, 5}}));
    expect_refused("a.nii", {"no samples"});
}

TEST_F(Nifti, WithstandsDamage) {
    write("a.nii", nifti_file({.qform = {0, 0, 0, 1, 2, 3}}));
    expect_withstands_damage("a.nii", "a.nii");
    write("a.nii.gz", gzipped(nifti_file()));
    expect_withstands_damage("a.nii.gz", "a.nii.gz");
}

TEST_F(NumpyScan, FortranOrderGivesTheSameVolume) {
    Values columns;
    for (int x = 0; x < 4; ++x) {
        for (int y = 0; y < 3; ++y) {
            for (int z = 0; z < 5; ++z) columns.push_back(x + 4 * y + 12 * z);
        }
    }
    for (const std::string& file : {npy_file("<u2", "(5, 3, 4)", stored_as<uint16_t>(ramp(kSmall))),
                                    npy_file(">f8", "(1, 5, 3, 4, 1)", stored_as<double>(ramp(kSmall), true)),
                                    npy_file("<i8", "(5, 3, 4)", stored_as<int64_t>(columns), true)}) {
        const Scan scan = read_back("a.npy", file).scan;
        EXPECT_EQ(scan.dims, kSmall);
        EXPECT_EQ(values_of(scan), ramp(kSmall));
    }
}

TEST_F(NumpyScan, ReadsBoolsAndHalves) {
    EXPECT_EQ(values_of(read_back("a.npy", npy_file("|b1", "(1, 1, 2)", {0, 1})).scan), (Values{0, 1}));
    const std::string halves = stored_as<uint16_t>({0x3c00, 0xc500, 0x0001});
    EXPECT_EQ(values_of(read_back("a.npy", npy_file("<f2", "(3, 1, 1)", halves)).scan),
              (Values{1, -5, 0x1p-24}));
}

TEST_F(NumpyScan, RefusesWhatIsNotAVolumeOfNumbers) {
    write("a.npy", npy_file("|u1", "(2, 2)", "abcd"));
    expect_refused("a.npy", {"three axes", "has 2"});
    write("a.npy", npy_file("|O", "(1, 2, 2)", "abcd"));
    expect_refused("a.npy", {"'|O'"});
    write("a.npy", npy_file("<f4", "(2000, 2000, 2000)", "abcd"));
    expect_refused("a.npy", {"cut off"});
    write("a.npy", npy_file("|u1", "(1, 2, 2)", "abcd"));
    expect_withstands_damage("a.npy", "a.npy");
}

TEST_F(RawScan, TakesItsSizeTypeAndSpacingFromTheUser) {
    write("a.bin", stored_as<int16_t>(ramp(kSmall, -9), true));
    const Scan scan = read("a.bin", {.spacing = Vec3{1, 2, 3}, .dims = kSmall, .type = "int16be"}).scan;
    EXPECT_EQ(values_of(scan), ramp(kSmall, -9));
    expect_spaced(scan, {1, 2, 3});
    expect_warns(read("a.bin", {.dims = kSmall}).warnings, {"uint16 is assumed"});
    expect_refused("a.bin", {"60 bytes", "has 120"}, {.dims = kSmall, .type = "uint8"});
    expect_refused("a.bin", {"'short' is not a type"}, {.dims = kSmall, .type = "short"});
    expect_refused("a.bin", {"--set dims="});
}

TEST_F(RawScan, TakesThemFromItsNameOtherwise) {
    const ScanFile file = read_back("foot2_4x3x5_int16.raw", stored_as<int16_t>(ramp(kSmall, -9)));
    EXPECT_EQ(file.scan.dims, kSmall);
    EXPECT_EQ(values_of(file.scan), ramp(kSmall, -9));
    EXPECT_TRUE(file.warnings.empty());
    EXPECT_EQ(read("foot2_4x3x5_int16.raw", {.dims = Int3{5, 3, 4}}).scan.dims, (Int3{5, 3, 4}));
}

TEST_F(RawScan, RegionKeepsSamplesInTheirPlaces) {
    write("a_4x3x5.raw", stored_as<uint8_t>(ramp(kSmall)));
    const Scan scan =
        read("a_4x3x5.raw", {.region = Box{{2, 1, 3}, {9, 2, 9}}, .spacing = Vec3{1, 2, 3}}).scan;
    EXPECT_EQ(values_of(scan), (Values{42, 43, 54, 55}));
    expect_placed(scan, {2, 2, 9}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
    expect_refused("a_4x3x5.raw", {"outside"}, {.region = Box{{4, 0, 0}, {9, 9, 9}}});
}

}  // namespace
}  // namespace scree::test
