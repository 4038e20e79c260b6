// How DICOM stores samples. DCMTK's and GDCM's own tools compress the files.
#include <cstdlib>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

const std::vector<std::string> kDicomPackers{"dcmcjpeg +e1", "dcmcjpls",    "gdcmconv --j2k", "dcmcrle",
                                             "dcmconv +td",  "dcmconv +tb", "dcmconv +ti -F"};
constexpr const char* kNeedsPackers = "it runs the tools of DCMTK and GDCM through a POSIX shell";

class DicomPixels : public ScanFiles {
protected:
    void pack(const std::string& tool, const std::string& name, const dicom::Tags& tags) {
        const std::filesystem::path plain = write("plain.dcm", dicom::file(tags));
        const std::string command =
            fmt::format("{} '{}' '{}'", tool, plain.string(), write(name, "").string());
        ASSERT_EQ(std::system(command.c_str()), 0) << command;
    }
};

dicom::Tags multi_frame(Int3 dims, const Values& values) {
    dicom::Tags tags = dicom::slice(dims, values, 0);
    tags[dicom::kClass].value = "1.2.840.10008.5.1.4.1.1.2.1";
    tags[dicom::kFrames] = dicom::whole(dims.z);
    return tags;
}

TEST_F(DicomPixels, EachSliceUsesItsOwnSlope) {
    std::vector<dicom::Tags> slices = dicom::series(kSmall);
    Values expected = ramp(kSmall);
    for (int k = 0; k < kSmall.z; ++k) {
        slices[k][dicom::kSlope] = dicom::decimals({0.5 + k});
        slices[k][dicom::kIntercept] = dicom::decimals({-100.0 * k});
        for (int i = 12 * k; i < 12 * k + 12; ++i) expected[i] = i * (0.5 + k) - 100 * k;
    }
    write_series("pet", slices);
    EXPECT_EQ(values_of(read("pet").scan), expected);
}

TEST_F(DicomPixels, OnlyTheStoredBitsCount) {
    dicom::Tags tags = dicom::slice({3, 1, 1}, {0x0fff, 0x7005, 0x0800}, 0);
    tags[dicom::kBitsStored] = dicom::word(12);
    tags[dicom::kHighBit] = dicom::word(11);
    EXPECT_EQ(values_of(read_back("a.dcm", dicom::file(tags)).scan), (Values{-1, 5, -2048}));
    tags[dicom::kSigned] = dicom::word(0);
    EXPECT_EQ(values_of(read_back("a.dcm", dicom::file(tags)).scan), (Values{4095, 5, 2048}));
}

TEST_F(DicomPixels, EachCompressionGivesThePlainVolume) {
    if (kOnWindows) GTEST_SKIP() << kNeedsPackers;
    constexpr Int3 kDims{37, 33, 2};
    const std::vector<dicom::Tags> slices = dicom::series(kDims, -1000);
    for (const std::string& tool : kDicomPackers) {
        SCOPED_TRACE(tool);
        pack(tool, "ct/A", slices[0]);
        pack(tool, "ct/B", slices[1]);
        EXPECT_EQ(values_of(read("ct").scan), ramp(kDims, -1000));
        const std::string whole = read_text(folder_ / "ct/B");
        for (const std::string& trailer : {std::string(3, '\0'), std::string(100, 'x')}) {
            write("ct/B", whole + trailer);
            EXPECT_EQ(values_of(read("ct").scan), ramp(kDims, -1000));
        }
        write("ct/B", whole.substr(0, whole.size() - 30));
        expect_refused("ct", {"B: ", "cut off"});
    }
}

TEST_F(DicomPixels, EnhancedMultiFrameFileIsPlacedFrameByFrame) {
    if (kOnWindows) GTEST_SKIP() << kNeedsPackers;
    constexpr Int3 kDims{37, 33, 3};
    constexpr Int3 kFrame{37, 33, 1};
    Values stored;
    std::vector<dicom::Tags> frames;
    for (const int k : {2, 0, 1}) {
        std::ranges::copy(ramp(kFrame, k * 37 * 33), std::back_inserter(stored));
        frames.push_back(
            {{0x00209113, dicom::sequence({{{dicom::kPosition, dicom::decimals({1, 2, 3.0 * k})}}})}});
    }
    dicom::Tags tags = multi_frame(kDims, stored);
    for (const uint32_t tag : {dicom::kPosition, dicom::kOrientation, dicom::kPixelSpacing}) tags.erase(tag);
    const auto macro = [](uint32_t tag, const Values& values) {
        return dicom::sequence({dicom::Tags{{tag, dicom::decimals(values)}}});
    };
    tags[0x52009229] = dicom::sequence({{{0x00209116, macro(dicom::kOrientation, {-1, 0, 0, 0, -1, 0})},
                                         {0x00289110, macro(dicom::kPixelSpacing, {0.5, 0.25})},
                                         {0x00289145, macro(dicom::kIntercept, {-1024})}}});
    tags[0x52009230] = dicom::sequence(frames);
    std::vector<std::string> tools = kDicomPackers;
    tools.insert(tools.end(), {"cp", "dcmcjpeg +e1 +fs 1 -ot"});  // The last splits frames into fragments.
    for (const std::string& tool : tools) {
        SCOPED_TRACE(tool);
        pack(tool, "a.dcm", tags);
        const ScanFile file = read("a.dcm");
        EXPECT_EQ(values_of(file.scan), ramp(kDims, -1024));
        expect_placed(file.scan, {1, 2, 0}, {-0.25, 0, 0}, {0, -0.5, 0}, {0, 0, 3});
        EXPECT_TRUE(file.warnings.empty());
    }
}

TEST_F(DicomPixels, PlainMultiFrameFileAnnouncesAGuessedSpacing) {
    dicom::Tags tags = multi_frame(kSmall, ramp(kSmall));
    const ScanFile guessed = read_back("a.dcm", dicom::file(tags));
    EXPECT_EQ(values_of(guessed.scan), ramp(kSmall));
    expect_warns(guessed.warnings, {"1 mm is assumed"});
    tags[dicom::kSliceStep] = dicom::decimals({2.5});
    const ScanFile stated = read_back("a.dcm", dicom::file(tags));
    expect_spaced(stated.scan, {1, 1, 2.5});
    EXPECT_TRUE(stated.warnings.empty());
}

TEST_F(DicomPixels, RefusesColorAndHeadersThatPromiseTooMuch) {
    dicom::Tags tags = multi_frame(kSmall, ramp(kSmall));
    tags[dicom::kRows] = tags[dicom::kColumns] = dicom::word(16000);
    write("a.dcm", dicom::file(tags));
    expect_refused("a.dcm", {"cut off", "16000 x 16000 x 5"});
    tags[dicom::kFrames] = dicom::whole(2'000'000'000);
    write("a.dcm", dicom::file(tags));
    expect_refused("a.dcm", {"too large"});
    tags[dicom::kChannels] = dicom::word(3);
    write("a.dcm", dicom::file(tags));
    expect_refused("a.dcm", {"color"});
}

TEST_F(DicomPixels, ReadsWideSamplesUnlessTheyAreBigEndian) {
    if (kOnWindows) GTEST_SKIP() << kNeedsPackers;
    const Values values{1, -70'000, 1'254'000};
    dicom::Tags tags = dicom::slice({3, 1, 1}, values, 0);
    tags[0x00280100] = tags[dicom::kBitsStored] = dicom::word(32);
    tags[dicom::kHighBit] = dicom::word(31);
    tags[dicom::kPixels].value = stored_as<int32_t>(values);
    EXPECT_EQ(values_of(read_back("a.dcm", dicom::file(tags)).scan), values);
    pack("dcmconv +tb", "a.dcm", tags);
    expect_refused("a.dcm", {"big-endian", "32 bits"});
}

TEST_F(DicomPixels, WithstandsDamageToASlice) {
    if (kOnWindows) GTEST_SKIP() << kNeedsPackers;
    for (const std::string tool : {"cp", "dcmcjpeg +e1", "dcmcjpls", "gdcmconv --j2k", "dcmcrle"}) {
        SCOPED_TRACE(tool);
        // GDCM crashes when it makes JPEG 2000 of a tiny picture.
        const std::vector<dicom::Tags> slices =
            dicom::series(tool.starts_with("gdcm") ? Int3{37, 33, 2} : Int3{4, 3, 2});
        write_series("ct", slices);
        pack(tool, "ct/1.dcm", slices[1]);
        expect_withstands_damage("ct/1.dcm", tool == "cp" ? "ct" : "ct/1.dcm");
    }
}

}  // namespace
}  // namespace scree::test
