// Reads the header of one DICOM file.
#include "formats/optional/scan/dicom_file.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmdata/dcuid.h>

#include "core/try.h"
#include "formats/optional/scan/dicom_loading.h"

namespace scree::io {
namespace {

/// In one file. A segmentation has a frame for each part of each slice.
constexpr int kMaxFrames = 1 << 18;

std::string tag_text(DcmItem& item, const DcmTagKey& tag) {
    OFString text;
    item.findAndGetOFStringArray(tag, text);
    return {text.c_str(), text.size()};
}

std::optional<int> tag_integer(DcmItem& item, const DcmTagKey& tag) {
    long value = 0;
    if (item.findAndGetLongInt(tag, value).bad()) return std::nullopt;
    return static_cast<int>(value);
}

std::optional<double> tag_number(DcmItem& item, const DcmTagKey& tag, unsigned index = 0) {
    Float64 value = 0;
    if (item.findAndGetFloat64(tag, value, index).bad() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<Vec3> tag_vector(DcmItem& item, const DcmTagKey& tag, unsigned first = 0) {
    Vec3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = tag_number(item, tag, first + axis).value_or(NAN);
    return is_finite(vector) ? std::optional(vector) : std::nullopt;
}

/// The series' description in UTF-8.
std::string series_description(DcmDataset& data) {
    OFString text;
    data.findAndGetOFStringArray(DCM_SeriesDescription, text);
    if (std::ranges::any_of(text, [](uint8_t c) { return c > 127 || c == 27; })) {
        DcmSpecificCharacterSet charset;
        OFString converted;
        if (charset.selectCharacterSet(data).good() && charset.convertString(text, converted).good()) {
            text = converted;
        } else if (!DcmSpecificCharacterSet::isConversionAvailable() &&
                   tag_text(data, DCM_SpecificCharacterSet) != "ISO_IR 192") {
            // The result must be UTF-8, which is what ISO_IR 192 names.
            std::ranges::replace_if(text, [](uint8_t c) { return c > 127; }, '?');
        }
    }
    return {text.c_str(), text.size()};
}

/// Overwrites what `item` states. It is a whole data set, or one macro of a functional group.
void read_frame_tags(DcmItem& item, DicomFrame& frame) {
    if (const auto position = tag_vector(item, DCM_ImagePositionPatient)) frame.position = position;
    const Vec3 right = tag_vector(item, DCM_ImageOrientationPatient).value_or(Vec3{});
    const Vec3 down = tag_vector(item, DCM_ImageOrientationPatient, 3).value_or(Vec3{});
    if (length(cross(right, down)) > 0.1) frame.axes = std::array{normalize(right), normalize(down)};
    for (const DcmTagKey& tag : {DCM_NominalScannedPixelSpacing, DCM_ImagerPixelSpacing, DCM_PixelSpacing}) {
        const double between_rows = tag_number(item, tag).value_or(0);
        const double between_columns = tag_number(item, tag, 1).value_or(between_rows);
        if (between_rows > 0 && between_columns > 0)
            frame.spacing = std::array{between_columns, between_rows};
    }
    if (const double step = tag_number(item, DCM_SpacingBetweenSlices).value_or(0); step != 0)
        frame.step = step;
    if (const double thick = tag_number(item, DCM_SliceThickness).value_or(0); thick > 0)
        frame.thickness = thick;
    for (const DcmTagKey& tag : {DCM_DoseGridScaling, DCM_RescaleSlope}) {
        if (const double slope = tag_number(item, tag).value_or(0); slope != 0) frame.slope = slope;
    }
    frame.intercept = tag_number(item, DCM_RescaleIntercept).value_or(frame.intercept);
}

void read_functional_group(DcmItem& group, DicomFrame& frame) {
    for (const DcmTagKey& tag : {DCM_PlanePositionSequence, DCM_PlaneOrientationSequence,
                                 DCM_PixelMeasuresSequence, DCM_PixelValueTransformationSequence}) {
        DcmItem* macro = nullptr;
        if (group.findAndGetSequenceItem(tag, macro).good()) read_frame_tags(*macro, frame);
    }
    if (DcmItem* part = nullptr; group.findAndGetSequenceItem(DCM_SegmentIdentificationSequence, part).good())
        frame.segment = tag_integer(*part, DCM_ReferencedSegmentNumber).value_or(frame.segment);
}

std::vector<DicomFrame> describe_frames(DcmDataset& data, int count) {
    DicomFrame shared{.offset = count == 1 ? tag_number(data, DCM_SliceLocation) : std::nullopt};
    DcmItem* item = nullptr;
    if (data.findAndGetSequenceItem(DCM_DetectorInformationSequence, item).good())
        read_frame_tags(*item, shared);
    read_frame_tags(data, shared);
    if (data.findAndGetSequenceItem(DCM_SharedFunctionalGroupsSequence, item).good()) {
        read_functional_group(*item, shared);
    }
    std::vector<DicomFrame> frames(count, shared);
    DcmSequenceOfItems* groups = nullptr;
    data.findAndGetSequence(DCM_PerFrameFunctionalGroupsSequence, groups);
    DcmObject* group = groups == nullptr ? nullptr : groups->nextInContainer(nullptr);
    for (int i = 0; i < count; ++i) {
        for (const DcmTagKey& tag : {DCM_SliceLocationVector, DCM_GridFrameOffsetVector}) {
            if (const auto offset = tag_number(data, tag, i)) frames[i].offset = offset;
        }
        if (group == nullptr) continue;
        read_functional_group(static_cast<DcmItem&>(*group), frames[i]);
        group = groups->nextInContainer(group);
    }
    return frames;
}

Result<> check_pixels(DcmDataset& data, const DicomHeader& header, int frames) {
    constexpr uint64_t kBestRunLengthRatio = 64;
    DcmElement* pixels = pixel_element(data);
    if (pixels == nullptr) return fail("its pixels are damaged");
    SCREE_TRY(scan_dims(header.width, header.height, header.segment_level ? 1 : frames));
    if (frames > kMaxFrames) return fail("it has {} frames; the limit is {}", frames, kMaxFrames);
    const Int3 dims{header.width, header.height, frames};
    DcmPixelSequence* fragments = fragments_of(*pixels);
    if (fragments == nullptr)
        return check_holds(uint64_t{pixels->getLength()} * (header.packed_bits ? 8 : 1), dims, header.type);
    if (header.packed_bits) return fail("its pixels are one bit each and compressed; export it uncompressed");
    const bool too_short =
        data.getOriginalXfer() == EXS_RLELossless &&
        fragments->getLength() * kBestRunLengthRatio < sample_count(dims) * header.type.bytes;
    if (too_short || fragments->card() <= static_cast<size_t>(frames)) {
        return fail("the file is cut off: it cannot hold {} x {} x {} samples", dims.x, dims.y, dims.z);
    }
    return {};
}

void describe_pixels(DcmDataset& data, DicomHeader& header) {
    const int bits = tag_integer(data, DCM_BitsAllocated).value_or(0);
    const bool is_signed = tag_integer(data, DCM_PixelRepresentation) == 1;
    header.type = {is_signed ? SampleType::Kind::kSigned : SampleType::Kind::kUnsigned,
                   static_cast<size_t>(std::max(bits / 8, 1))};
    const bool floats = !data.tagExists(DCM_PixelData);
    if (floats) header.type.kind = SampleType::Kind::kFloat;
    header.packed_bits = bits == 1;
    header.stored_bits = tag_integer(data, DCM_BitsStored).value_or(bits);
    if (header.stored_bits < 1 || header.stored_bits > bits || floats) header.stored_bits = bits;
    const int high_bit = tag_integer(data, DCM_HighBit).value_or(0);
    header.low_bit = high_bit < bits ? std::max(high_bit + 1 - header.stored_bits, 0) : 0;
    if (tag_integer(data, DCM_SamplesPerPixel).value_or(1) != 1 ||
        tag_text(data, DCM_PhotometricInterpretation).starts_with("PALETTE")) {
        header.unsupported = "its pictures are in color; Scree reads gray ones";
    } else if (floats ? bits != 32 && bits != 64 : bits != 1 && bits != 8 && bits != 16 && bits != 32) {
        header.unsupported =
            "its pixels are neither floats nor integers of 1, 8, 16 or 32 bits, which Scree reads";
    } else if (tag_text(data, DCM_ImageType).find("MOSAIC") != std::string::npos) {
        header.unsupported =
            "its slices are tiles of one picture, a Siemens mosaic; convert it to NIfTI with dcm2niix";
    } else if (bits == 32 && !floats && data.getOriginalXfer() == EXS_BigEndianExplicit) {
        // DCMTK puts the low 16 bits first, and pydicom the high ones. No tag tells the two apart.
        header.unsupported =
            "its pixels are big-endian and 32 bits wide, which programs store in two different orders; "
            "export it again as little-endian";
    }
}

/// A tag that holds a stored sample, which files write as signed or as unsigned whatever their pixels are.
std::optional<int> tag_sample(DcmItem& item, const DcmTagKey& tag, const DicomHeader& header,
                              unsigned index = 0) {
    long value = 0;
    if (item.findAndGetLongInt(tag, value, index).bad()) return std::nullopt;
    return header.type.kind == SampleType::Kind::kSigned ? static_cast<int16_t>(value)
                                                         : static_cast<uint16_t>(value);
}

DicomLut read_lut(DcmItem& item, const DicomHeader& header) {
    const Uint16* words = nullptr;
    unsigned long count = 0;
    long entries = 0;
    if (item.findAndGetUint16Array(DCM_LUTData, words, &count).bad() || words == nullptr ||
        item.findAndGetLongInt(DCM_LUTDescriptor, entries).bad()) {
        return {};
    }
    DicomLut lut{tag_sample(item, DCM_LUTDescriptor, header, 1).value_or(0),
                 std::clamp(tag_sample(item, DCM_LUTDescriptor, header, 2).value_or(16), 1, 16)};
    // A count of 0 stands for 65,536, and entries of 8 bits may be packed two to a word.
    const size_t stated = static_cast<uint16_t>(entries - 1) + size_t{1};
    const bool packed = lut.bits <= 8 && count < stated;
    for (size_t i = 0; i < std::min<size_t>(stated, packed ? 2 * count : count); ++i)
        lut.entries.push_back(packed ? static_cast<uint8_t>(words[i / 2] >> i % 2 * 8) : words[i]);
    return lut;
}

/// What the stored samples mean.
void describe_values(DcmDataset& data, DicomHeader& header) {
    if (const std::optional<int> padding = tag_sample(data, DCM_PixelPaddingValue, header)) {
        const double limit = tag_sample(data, DCM_PixelPaddingRangeLimit, header).value_or(*padding);
        header.padding = {std::min<double>(*padding, limit), std::max<double>(*padding, limit)};
    }
    if (Float32 padding = 0; data.findAndGetFloat32(DCM_FloatPixelPaddingValue, padding).good()) {
        Float32 limit = 0;
        if (data.findAndGetFloat32(DCM_FloatPixelPaddingRangeLimit, limit).bad()) limit = padding;
        header.padding = {std::min(padding, limit), std::max(padding, limit)};
    }
    std::string unit = tag_text(data, DCM_RescaleType);
    if (DcmItem* item = nullptr; data.findAndGetSequenceItem(DCM_ModalityLUTSequence, item).good()) {
        header.lut = read_lut(*item, header);
        unit = tag_text(*item, DCM_ModalityLUTType);
    }
    // A CT's values are Hounsfield units unless it names others. Eight bits cannot hold those.
    const bool hounsfield =
        unit == "HU" || (unit.empty() && header.modality == "CT" && header.type.bytes > 1);
    header.inverted = !hounsfield && tag_text(data, DCM_PhotometricInterpretation) == "MONOCHROME1";
    const std::string kind = tag_text(data, DCM_SegmentationType);
    if (kind == "BINARY" || (header.packed_bits && header.modality == "SEG")) header.segment_level = 0;
    if (kind == "FRACTIONAL")
        header.segment_level = tag_integer(data, DCM_MaximumFractionalValue).value_or(255) / 2;
}

}  // namespace

std::optional<DicomHeader> read_dicom_header(const InputFile& source) {
    start_dcmtk();
    DicomHeader header{source};
    // DCMTK would take zeros for millions of empty tags.
    const Result<std::string> start = source.start(256);
    if (!start || start->find_first_not_of('\0') == std::string::npos) {
        header.damage = start ? "the file is empty, or holds only zeros" : start.error().message;
        return header;
    }
    DcmFileFormat file;
    const Result<bool> loaded = load_dicom(source, file);
    if (!loaded) {
        header.damage = loaded.error().message;
        return header;
    }
    const bool whole = *loaded;
    DcmDataset& data = *file.getDataset();
    if (tag_integer(data, DCM_Columns).value_or(0) == 0 || pixel_element(data) == nullptr) {
        // The transfer syntax follows the class, and so vouches that the class was read to its end.
        const bool labelled = file.getMetaInfo()->tagExists(DCM_TransferSyntaxUID);
        const std::string kind = labelled ? tag_text(*file.getMetaInfo(), DCM_MediaStorageSOPClassUID)
                                          : tag_text(data, DCM_SOPClassUID);
        const bool pictures = dcmIsImageStorageSOPClassUID(kind.c_str());
        if (!pictures && (labelled || (whole && !kind.empty()))) return std::nullopt;
        header.damage = "the file is cut off or damaged before its pixels, or is not DICOM";
        return header;
    }
    header.series_id = tag_text(data, DCM_SeriesInstanceUID);
    header.series_number = tag_integer(data, DCM_SeriesNumber);
    header.instance_number = tag_integer(data, DCM_InstanceNumber).value_or(0);
    header.modality = tag_text(data, DCM_Modality);
    header.description = series_description(data);
    header.localizer = tag_text(data, DCM_ImageType).find("LOCALIZER") != std::string::npos;
    header.width = tag_integer(data, DCM_Columns).value_or(0);
    header.height = tag_integer(data, DCM_Rows).value_or(0);
    describe_pixels(data, header);
    describe_values(data, header);
    const int frames = std::max(tag_integer(data, DCM_NumberOfFrames).value_or(1), 1);
    header.frames = describe_frames(data, std::min(frames, header.segment_level ? kMaxFrames : kMaxScanSide));
    if (header.unsupported.empty()) {
        const Result<> checked = whole ? check_pixels(data, header, frames)
                                       : fail("the file is cut off or damaged: its pixels are not all there");
        if (!checked) header.damage = checked.error().message;
    }
    return header;
}

}  // namespace scree::io
