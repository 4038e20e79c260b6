// What the stored pixels of a DICOM file mean.
#include <scree/scan_input.h>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using dicom::Tags;
using dicom::word;

constexpr uint32_t kModality = 0x00080060;
constexpr uint32_t kPhotometric = 0x00280004;
constexpr uint32_t kBitsAllocated = 0x00280100;

class DicomValues : public ScanFiles {
protected:
    /// Reads a series of kSmall, with these tags in each slice.
    Scan read_with(const Tags& tags, const ScanFileDesc& desc = {}) {
        std::vector<Tags> slices = dicom::series(kSmall);
        for (Tags& slice : slices) {
            for (const auto& [tag, element] : tags) slice[tag] = element;
        }
        write_series("a", slices);
        return read("a", desc).scan;
    }
};

TEST_F(DicomValues, ARangeOfPaddingHasNoPartInTheValuesOrTheLevel) {
    const Scan scan = read_with({{0x00280120, word(59)}, {0x00280121, word(30)}});
    EXPECT_EQ(scan.min, 0);
    EXPECT_EQ(scan.max, 29);
    EXPECT_LT(must(choose_level(scan)), 29);
    const std::vector<uint64_t> counts = histogram(scan, 2);
    EXPECT_EQ(counts[0] + counts[1], 30);
}

TEST_F(DicomValues, Monochrome1IsInvertedUnlessItIsInHounsfieldUnits) {
    const dicom::Element white_is_low{"CS", "MONOCHROME1"};
    EXPECT_EQ(values_of(read_with({{kPhotometric, white_is_low}})), ramp(kSmall));
    const Tags mr{{kPhotometric, white_is_low}, {kModality, {"CS", "MR"}}};
    const Values inverted = values_of(read_with(mr));
    EXPECT_EQ(inverted.front() - inverted.back(), 59);
    EXPECT_EQ(values_of(read_with(mr, {.invert = false})), ramp(kSmall));
}

TEST_F(DicomValues, AMosaicIsRefusedWithWhatToDo) {
    Tags slice = dicom::series(kSmall)[0];
    slice[dicom::kImageType] = {"CS", R"(ORIGINAL\PRIMARY\M\MOSAIC)"};
    write("a.dcm", dicom::file(slice));
    expect_refused("a.dcm", {"mosaic", "NIfTI"});
}

TEST_F(DicomValues, ASegmentationOfOneBitIsALabelMap) {
    // Four frames of 3 x 2 pixels, whose bits run on from frame to frame: 100000 110000 000001 000011.
    Tags tags = dicom::slice({3, 2, 1}, {}, 0);
    tags.erase(dicom::kPosition);
    std::vector<Tags> frames;
    frames.reserve(4);
    for (int frame = 0; frame < 4; ++frame) {
        frames.push_back(
            {{0x00209113, dicom::sequence({{{dicom::kPosition, dicom::decimals({0, 0, frame % 2 * 2.0})}}})},
             {0x0062000a, dicom::sequence({{{0x0062000b, word(frame < 2 ? 1 : 2)}}})}});
    }
    const Tags segmentation{{kModality, {"CS", "SEG"}},
                            {dicom::kFrames, dicom::whole(4)},
                            {kBitsAllocated, word(1)},
                            {dicom::kBitsStored, word(1)},
                            {dicom::kHighBit, word(0)},
                            {dicom::kSigned, word(0)},
                            {0x00620001, {"CS", "BINARY"}},
                            {0x52009230, dicom::sequence(frames)},
                            {dicom::kPixels, {"OW", stored_as<uint8_t>({0xc1, 0x00, 0xc2, 0})}}};
    for (const auto& [tag, element] : segmentation) tags[tag] = element;
    const Scan scan = read_back("a.dcm", dicom::file(tags)).scan;
    EXPECT_EQ(values_of(scan), (Values{1, 0, 0, 0, 0, 2, 1, 1, 0, 0, 2, 2}));
    EXPECT_EQ(scan.labels.size(), 2);
    expect_withstands_damage("a.dcm", "a.dcm");
}

}  // namespace
}  // namespace scree::test
